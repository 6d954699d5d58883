// Each node's text, and the digests of what was read for its MENTIONS and its RELATED_TO.
UNWIND $nodes AS id
MATCH (node) WHERE elementId(node) = id AND node[$property] IS :: STRING NOT NULL
RETURN id, node[$property],
       head(COLLECT { MATCH (node)-[edge:MENTIONS {lexpath_link: $link}]->() RETURN edge.read }),
       head(COLLECT { MATCH (node)-[edge:RELATED_TO {lexpath_link: $link}]->() RETURN edge.read })
