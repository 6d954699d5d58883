"""What the learned measures know about words: vectors, walks, costs, and features of pairs."""
