// The label and the property are parameters, so they stay names. The network's nodes are not read.
MATCH (node)
WHERE $label IN labels(node) AND NOT node:Concept&(Word|Synset)
  AND node[$property] IS :: STRING NOT NULL
RETURN elementId(node), node[$property],
       head(COLLECT { MATCH (node)-[edge:MENTIONS {lexpath_link: $link}]->() RETURN edge.read }),
       head(COLLECT { MATCH (node)-[edge:RELATED_TO {lexpath_link: $link}]->() RETURN edge.read })
