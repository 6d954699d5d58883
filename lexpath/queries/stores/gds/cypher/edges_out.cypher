// The relationships that leave some nodes and weigh at most $most, in columns for each type.
// :param {nodes: [0, 1], types: ['SENSE'], facts: [], most: 8.0}
UNWIND $nodes AS number
MATCH (node)-[edge:$any($types)]->(other) WHERE id(node) = number
WITH number, edge, other, coalesce(toFloatOrNull(edge.weight), NaN) AS weight SKIP 0
WHERE (weight <= $most OR isNaN(weight)) AND other:Concept&(Word|Synset)
  AND NOT (type(edge) IN $facts AND edge.text IS NOT NULL)
RETURN type(edge) AS type, collect(number) AS nodes, collect(id(other)) AS others,
       collect(weight) AS weights
