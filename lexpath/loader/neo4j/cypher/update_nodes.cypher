// Here and in the other writes, a row that a user has edited since it was read is left alone.
UNWIND range(0, size($id) - 1) AS row
MATCH (node:Concept&(Word|Synset) {id: $id[row]})
WHERE node.label = $label_held[row] AND coalesce(node.gloss, '') = $gloss_held[row]
REMOVE node:GlossWord
SET node += $absent, node += $properties[row]
FOREACH (_ IN CASE WHEN $gloss_word[row] THEN [1] END | SET node:GlossWord)
RETURN count(*) AS done
