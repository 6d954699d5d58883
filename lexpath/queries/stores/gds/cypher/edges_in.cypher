// The relationships that enter some nodes, in columns, one row for each type.
// :param {nodes: [0, 1], most: 8.0}
UNWIND $nodes AS number
MATCH (node)<-[edge:!RVS]-(other:Concept) WHERE id(node) = number
WITH number, edge, other, coalesce(toFloatOrNull(edge.weight), NaN) AS weight
WHERE isNaN(weight) OR weight <= $most
RETURN type(edge) AS type, collect(number) AS nodes, collect(id(other)) AS others,
       collect(weight) AS weights
