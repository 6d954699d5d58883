UNWIND range(0, size($source) - 1) AS row
MATCH (source:Concept), (target:Concept)
WHERE id(source) = $source[row] AND id(target) = $target[row]
CREATE (source)-[edge:$($type)]->(target)
SET edge = $properties[row]
RETURN count(*) AS done
