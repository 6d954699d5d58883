// The words among some nodes, each with the synsets of its senses.
// :param {numbers: [0, 1]}
MATCH (word:Concept&!Synset) WHERE id(word) IN $numbers
RETURN id(word) AS number, word.id AS id,
       [(word)-[:SENSE]->(synset:Concept&Synset) | synset.id] AS synsets
