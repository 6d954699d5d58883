"""Whatever gives node and edge tables."""
