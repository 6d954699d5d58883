// Nodes by id.
// :param {ids: ['monk', '10131898-n']}
MATCH (node:Concept&(Word|Synset)) WHERE node.id IN $ids
RETURN node {.id, .label, .gloss, .lemmas, .pos, .origin, .loaded, .added, synset: node:Synset} AS node
