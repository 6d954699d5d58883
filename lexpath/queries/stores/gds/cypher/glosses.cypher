// The synsets whose definition holds each word: ICGR's candidate glosses.
// :param {ids: ['monk']}
MATCH (word:Concept&(Word|Synset))<-[:GLOSS]-(synset:Concept&(Word|Synset)) WHERE word.id IN $ids
RETURN word.id AS id, collect(DISTINCT synset.id) AS found
