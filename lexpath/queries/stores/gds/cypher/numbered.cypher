// Nodes by Neo4j's own number.
// :param {numbers: [0, 1]}
MATCH (node:Concept&(Word|Synset)) WHERE id(node) IN $numbers
RETURN id(node) AS number, node {.id, .label, .gloss, .lemmas, .pos, .origin, .loaded, .added, synset: node:Synset} AS node
