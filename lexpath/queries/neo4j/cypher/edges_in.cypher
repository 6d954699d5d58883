// The relationships that enter some nodes, in columns, one row for each type.
// :param {nodes: [0, 1]}
UNWIND $nodes AS number
MATCH (node)<-[edge:!RVS]-(other:Concept) WHERE id(node) = number
RETURN type(edge) AS type, collect(number) AS nodes, collect(id(other)) AS others,
       collect(coalesce(toFloatOrNull(edge.weight), NaN)) AS weights
