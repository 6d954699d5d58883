// As survey_edges.cypher, for RVS. No two have the same weight, and no answer depends on it.
// :param {types: ['RVS'], unshared: false}
MATCH (source)-[edge:$any($types)]->(target) // by type
WITH source, edge, target SKIP 0
WHERE $unshared OR (source:Concept&(Word|Synset) AND target:Concept&(Word|Synset))
WITH toIntegerOrNull(edge.rank) AS rank, count(*) AS total,
     sum((id(source) % 1009 * id(target) + id(source)) % 1000033
         * (toIntegerOrNull(1e9 * toFloatOrNull(edge.epmi)) % 1000003)) AS mixed
RETURN 'RVS' AS group, sum(total) AS total, sum(total) AS intact, null AS lightest,
       sum(mixed % 1000000007 * (coalesce(rank, 0) % 65521 + 1) % 1000000007) AS checksum
