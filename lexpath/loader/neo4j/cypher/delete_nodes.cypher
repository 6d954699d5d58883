// A node that a user's relationship still holds on to becomes theirs.
UNWIND $number AS number
MATCH (node:Concept)
WHERE id(node) = number AND node.loaded IS NOT NULL
REMOVE node.loaded
WITH node WHERE NOT EXISTS { (node)--() }
DELETE node
