// The synsets of some words.
// :param {ids: ['monk']}
MATCH (word:Concept&Word) WHERE word.id IN $ids
RETURN word.id AS id, [(word)-[:SENSE]->(synset:Concept&Synset) | synset.id] AS found
