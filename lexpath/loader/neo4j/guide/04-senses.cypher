// The senses of a word
// A synset's id ends in its part of speech. A later sense costs a little more.
MATCH (:Word {id: 'bank'})-[sense:SENSE]->(synset)
RETURN synset.id AS synset, sense.rank AS rank, round(sense.weight, 3) AS weight,
       synset.label AS words, synset.gloss AS gloss
ORDER BY right(synset, 1), rank
