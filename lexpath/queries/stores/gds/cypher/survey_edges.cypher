// A tally of the network's relationships of some types, and one named '' for the facts among them.
// Work done for each relationship is what takes the time, so they are first grouped as they are.
// With $unshared, the types have no relationship of the users', and labels need no look. SKIP 0
// keeps Neo4j from starting at the labels.
// :param {types: ['SENSE'], unshared: false, facts: []}
MATCH (source)-[edge:$any($types)]->(target) // by type
WITH source, edge, target SKIP 0
WHERE $unshared OR (source:Concept&(Word|Synset) AND target:Concept&(Word|Synset))
WITH type(edge) AS type, edge.weight AS stated, edge.loaded AS loaded, edge.rank AS rank,
     edge.count AS count, size(toStringOrNull(edge.text)) AS text,
     count(*) AS total, sum(id(source) % 1000003 * id(target) % 1000033 + id(source)) AS ends
WITH *, toFloatOrNull(stated) AS weight
RETURN CASE WHEN type IN $facts AND text IS NOT NULL THEN '' ELSE type END AS group,
       sum(total) AS total, sum(CASE WHEN loaded = weight THEN total END) AS intact,
       min(weight) AS lightest,
       sum((ends + total) % 1000000007 * reduce(
         mixed = size(type), value IN [1e7 * weight, rank, count, text] |
         (8191 * mixed + coalesce(toIntegerOrNull(value), -1) % 1000000007) % 1000000007
       ) % 1000000007) AS checksum
