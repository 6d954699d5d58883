// Nodes by Neo4j's own number.
// :param {numbers: [0, 1]}
MATCH (node:Concept) WHERE id(node) IN $numbers
RETURN id(node) AS number, node {.id, .label, .gloss, synset: node:Synset} AS node
