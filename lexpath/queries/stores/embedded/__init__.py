"""The store that answers from a snapshot, with no server."""
