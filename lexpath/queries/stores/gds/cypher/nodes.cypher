// Nodes by id.
// :param {ids: ['monk', '10131898-n']}
MATCH (node:Concept) WHERE node.id IN $ids
RETURN node {.id, .label, .gloss, synset: node:Synset} AS node
