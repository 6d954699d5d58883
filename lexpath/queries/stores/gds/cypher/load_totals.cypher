// The last two of `Rows.totals`, for relationships that all have the weight they were loaded with.
// :param {types: ['SENSE']}
MATCH (source)-[edge:$any($types)]->(target) // by type
WITH source, edge, target SKIP 0
WHERE source:Concept&(Word|Synset) AND target:Concept&(Word|Synset)
WITH source, edge, target, type(edge) AS type, coalesce(toIntegerOrNull(edge.rank), 0) % 65521 AS rank,
     coalesce(toIntegerOrNull(edge.count), 0) % 16381 AS count
RETURN sum(CASE type WHEN 'SENSE' THEN rank + count END) AS senses,
       sum((source.loaded % 46337 + 1) * (target.loaded % 46327 + 50000) * (
         size(type) + 64 * rank + 65536 * count + coalesce(size(toStringOrNull(edge.text)), 0)
         + coalesce(toIntegerOrNull(1e6 * toFloatOrNull(edge.epmi)), 0) % 1000000007
       ) % 2147483647) AS checksum
