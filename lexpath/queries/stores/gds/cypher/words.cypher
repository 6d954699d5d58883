// The id of every word.
MATCH (word:Concept) WHERE NOT word:Synset
RETURN collect(word.id) AS ids
