// The network's nodes, in columns. `collect` skips nulls, so each column has a value for "none".
MATCH (node:Concept&(Word|Synset))
WITH node ORDER BY id(node)
RETURN collect(id(node)) AS numbers, collect(coalesce(node.id, false)) AS ids,
       collect(NOT node:Synset) AS is_word, collect(coalesce(node.label, '')) AS labels,
       collect(CASE WHEN node:Synset THEN [node.gloss, node.lemmas, node.pos] END) AS synsets
