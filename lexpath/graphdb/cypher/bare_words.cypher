// A word of format 1 that has no label but Concept.
MATCH (word:Concept&!Word&!Synset)
WHERE EXISTS { (word)-[:SENSE]-(:Concept&Synset) }
RETURN word.id AS id LIMIT 1
