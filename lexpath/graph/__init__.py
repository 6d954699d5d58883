"""A network in memory: relations, weights, adjacency, the snapshot and the store protocols."""
