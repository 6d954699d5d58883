// The relationships that leave a node, in columns, one row for each type.
// :param {id: 'car'}
MATCH (:Concept {id: $id})-[edge:!RVS]->(node:Concept)
RETURN type(edge) AS type, collect(node.id) AS others,
       collect(coalesce(toFloatOrNull(edge.weight), NaN)) AS weights
