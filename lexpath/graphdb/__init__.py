"""What loading Neo4j and querying it share: the connection, and how a network is stored."""
