// The direct hypernyms of some synsets and of all their ancestors.
// :param {ids: ['10131898-n']}
MATCH (start:Concept&(Word|Synset)) WHERE start.id IN $ids
MATCH way = (start)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(synset)
WHERE all(node IN nodes(way) WHERE node:Concept&(Word|Synset))
WITH DISTINCT synset
RETURN synset.id AS id, COLLECT {
  MATCH (synset)-[:HYPERNYM|INSTANCE_HYPERNYM]->(parent:Concept&(Word|Synset))
  RETURN DISTINCT parent.id ORDER BY parent.id
} AS found
