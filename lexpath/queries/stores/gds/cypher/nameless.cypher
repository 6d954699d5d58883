// A concept that has no id to go by.
MATCH (node:Concept) WHERE NOT node.id IS :: STRING NOT NULL
RETURN node LIMIT 1
