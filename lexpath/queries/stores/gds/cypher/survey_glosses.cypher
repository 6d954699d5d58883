// As survey_edges.cypher, for one unshared type that has only a weight, loaded as $standard. The
// two types for glosses are half of all relationships, and this reads them four times as fast.
// :param {types: ['GLOSS'], type: 'GLOSS', standard: 1.5}
MATCH (source)-[edge:$any($types)]->(target) // by type
WITH toFloatOrNull(edge.weight) AS weight,
     count(*) AS total, sum(id(source) % 1000003 * id(target) % 1000033 + id(source)) AS ends
RETURN $type AS group, sum(total) AS total,
       sum(CASE WHEN abs(weight - $standard) < 1e-9 THEN total END) AS intact,
       min(weight) AS lightest,
       sum((ends + total) % 1000000007 * (coalesce(toIntegerOrNull(1e7 * weight), -1) % 1000000007)
           % 1000000007) AS checksum
