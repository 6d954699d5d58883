UNWIND range(0, size($id) - 1) AS row
MERGE (node:Concept {id: $id[row]})
REMOVE node:GlossWord
SET node.loaded = $loaded[row], node.label = $label[row], node.gloss = nullIf($gloss[row], ''),
    node.added = nullIf($added[row], false)
FOREACH (_ IN CASE $kind[row] WHEN 'word' THEN [1] END | SET node:Word, node.key = $key[row])
FOREACH (_ IN CASE $kind[row] WHEN 'synset' THEN [1] END | SET node:Synset)
FOREACH (_ IN CASE WHEN $gloss_word[row] THEN [1] END | SET node:GlossWord)
