// The relationships that leave some nodes, in columns, one row for each type.
// :param {sources: [0, 1]}
UNWIND $sources AS source
MATCH (start)-[edge]->(end:Concept)
WHERE id(start) = source
WITH source, end, edge, properties(edge) AS has
RETURN type(edge) AS type,
       collect(id(edge)) AS number,
       collect(source) AS source,
       collect(id(end)) AS target,
       collect(coalesce(toFloatOrNull(has.weight), NaN)) AS weight,
       collect(coalesce(toIntegerOrNull(has.rank), 0)) AS rank,
       collect(coalesce(toIntegerOrNull(has.count), 0)) AS count,
       collect(has.added IS NOT NULL) AS added,
       collect(coalesce(has.loaded = has.weight, false)) AS ours
