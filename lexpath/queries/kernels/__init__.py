"""Inner loops over arrays and scalars, compiled by numba."""
