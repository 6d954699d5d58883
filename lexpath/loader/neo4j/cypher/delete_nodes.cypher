// A node stays while it has a user's relationship, property or label.
UNWIND range(0, size($id) - 1) AS row
MATCH (node:Concept&(Word|Synset) {id: $id[row]})
WHERE node.label = $label_held[row] AND coalesce(node.gloss, '') = $gloss_held[row]
  AND all(name IN keys(node) WHERE name IN $names)
  AND all(name IN labels(node) WHERE name IN ['Concept', 'Word', 'GlossWord', 'Synset'])
  AND NOT EXISTS { (node)--() }
DELETE node
RETURN count(*) AS done
