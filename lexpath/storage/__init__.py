"""What is kept on disk: the home, atomic files, arrays, counts and the cache."""
