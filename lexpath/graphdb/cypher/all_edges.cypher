// The relationships that leave some nodes, in columns, one row for each type.
// :param {sources: [0, 1]}
UNWIND $sources AS source
MATCH (start)-[edge]->(end:Concept)
WHERE id(start) = source
WITH source, end, edge, properties(edge) AS has
RETURN type(edge) AS type, has.text IS NOT NULL AS has_text,
       collect(id(edge)) AS number,
       collect(source) AS source,
       collect(id(end)) AS target,
       collect(coalesce(toFloatOrNull(has.weight), NaN)) AS weight,
       collect(coalesce(toFloatOrNull(has.loaded), NaN)) AS loaded,
       collect(coalesce(toIntegerOrNull(has.rank), 0)) AS rank,
       collect(coalesce(toIntegerOrNull(has.count), 0)) AS count,
       collect(coalesce(toFloatOrNull(has.epmi), 0.0)) AS epmi,
       collect(coalesce(toStringOrNull(has.text), '')) AS text,
       collect(has.stated IS NOT NULL) AS stated,
       collect(CASE WHEN has.added IS NOT NULL THEN 'yours'
               ELSE coalesce(toStringOrNull(has.origin), 'WordNet') END) AS origin
