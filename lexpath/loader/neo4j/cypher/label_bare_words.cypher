// Format 1 took a Concept with no other label for a word. Those that a user gave a sense are.
MATCH (word:Concept&!Word&!Synset)-[sense:SENSE]-(:Concept&Synset)
WHERE sense.loaded IS NULL AND word.id IS :: STRING NOT NULL
SET word:Word
