// Neo4j's own number for every concept.
MATCH (node:Concept)
RETURN collect(node.id) AS ids, collect(id(node)) AS numbers
