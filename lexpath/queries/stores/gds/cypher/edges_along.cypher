// The real relationships along a path of GDS, whose own are virtual.
// :param {path: [0, 1]}
UNWIND range(1, size($path) - 1) AS place
MATCH (node)-[edge:!RVS]->(other) WHERE id(node) = $path[place - 1] AND id(other) = $path[place]
RETURN type(edge) AS type, collect(id(node)) AS nodes, collect(id(other)) AS others,
       collect(coalesce(toFloatOrNull(edge.weight), NaN)) AS weights
