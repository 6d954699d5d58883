// The content words of each synset's definition.
// :param {ids: ['10131898-n']}
MATCH (synset:Concept)-[:GLOSS]->(word:Concept) WHERE synset.id IN $ids
WITH synset, word ORDER BY word.id
RETURN synset.id AS id, collect(DISTINCT word.id) AS found
