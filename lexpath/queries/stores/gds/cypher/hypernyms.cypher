// The direct hypernyms of some synsets and of all their ancestors.
// :param {ids: ['10131898-n']}
MATCH (start:Concept) WHERE start.id IN $ids
MATCH (start)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(synset:Concept)
WITH DISTINCT synset
RETURN synset.id AS id, COLLECT {
  MATCH (synset)-[:HYPERNYM|INSTANCE_HYPERNYM]->(parent:Concept)
  RETURN DISTINCT parent.id ORDER BY parent.id
} AS found
