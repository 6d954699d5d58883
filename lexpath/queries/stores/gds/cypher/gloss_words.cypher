// The content words of each synset's definition.
// :param {ids: ['10131898-n']}
MATCH (synset:Concept&(Word|Synset))-[:GLOSS]->(word:Concept&(Word|Synset)) WHERE synset.id IN $ids
RETURN synset.id AS id, collect(DISTINCT word.id) AS found
