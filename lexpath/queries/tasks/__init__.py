"""Jobs that any measure can do."""
