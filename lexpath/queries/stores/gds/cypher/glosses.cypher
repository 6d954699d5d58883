// The synsets whose definition holds each word: ICGR's candidate glosses.
// :param {ids: ['monk']}
MATCH (word:Concept)<-[:GLOSS]-(synset:Concept) WHERE word.id IN $ids
WITH word, synset ORDER BY synset.id
RETURN word.id AS id, collect(DISTINCT synset.id) AS found
