"""Filling Neo4j with a network, and running a local server for it."""
