"""The store that answers from a Neo4j server, with Cypher and GDS."""
