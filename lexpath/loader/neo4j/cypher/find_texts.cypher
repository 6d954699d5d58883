// The label and the property are parameters, so they stay names. The network's nodes are not read.
MATCH (node)
WHERE $label IN labels(node) AND NOT node:Concept&(Word|Synset)
  AND node[$property] IS :: STRING NOT NULL
RETURN collect(elementId(node)), max(size(node[$property]))
