// The senses of a word
// They are ranked within each part of speech, and a later one costs a little more.
WITH ['bank'] AS texts
$entries
OPTIONAL MATCH (word)-[sense:SENSE]->(synset:Concept&Synset)
RETURN synset.id AS synset, synset.pos AS pos, sense.rank AS rank, sense.weight AS weight,
       synset.label AS words, synset.gloss AS gloss, problem
ORDER BY pos, rank
