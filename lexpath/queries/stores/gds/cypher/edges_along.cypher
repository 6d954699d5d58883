// The real relationships along a path of GDS, whose own are virtual.
// :param {path: [0, 1], types: ['SENSE'], facts: []}
UNWIND range(1, size($path) - 1) AS place
MATCH (node)-[edge:$any($types)]->(other)
WHERE id(node) = $path[place - 1] AND id(other) = $path[place]
  AND NOT (type(edge) IN $facts AND edge.text IS NOT NULL)
RETURN type(edge) AS type, collect(id(node)) AS nodes, collect(id(other)) AS others,
       collect(coalesce(toFloatOrNull(edge.weight), NaN)) AS weights
