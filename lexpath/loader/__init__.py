"""Sources to node and edge tables, and tables to stores."""
