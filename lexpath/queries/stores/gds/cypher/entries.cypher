// Words by their folded spelling or by id, each with the synsets of its senses.
// :param {keys: ['icecream'], ids: []}
CALL () {
  MATCH (word:Word) WHERE word.key IN $keys RETURN word
  UNION
  MATCH (word:Concept) WHERE word.id IN $ids RETURN word
}
WITH word WHERE word:Concept&!Synset
RETURN word.id AS id, [(word)-[:SENSE]->(synset:Concept&Synset) | synset.id] AS synsets
ORDER BY id
