UNWIND $number AS number
MATCH ()-[edge]->()
WHERE id(edge) = number AND edge.loaded = edge.weight
DELETE edge
