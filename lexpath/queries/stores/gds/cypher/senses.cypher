// The senses of some words.
// :param {words: ['monk']}
MATCH (word:Concept&Word)-[sense:SENSE]->(synset:Concept&Synset)
WHERE word.id IN $words AND NOT word:Synset
RETURN word.id AS word,
       synset {.id, .label, .gloss, .lemmas, .pos, .origin, .loaded, .added, synset: true} AS synset,
       coalesce(toIntegerOrNull(sense.rank), 0) AS rank,
       coalesce(toIntegerOrNull(sense.count), 0) AS count,
       coalesce(toFloatOrNull(sense.weight), NaN) AS weight
