// The relationships between concepts in groups: one for all that are as loaded, and one for each
// of the users' own. The sums tell which are left, should some have been deleted.
MATCH (source:Concept)-[edge]->(target:Concept)
WITH edge, CASE WHEN edge.loaded = edge.weight THEN null
                ELSE [source.id, type(edge), target.id, edge.weight, edge.rank] END AS own
RETURN own, count(*) AS count, sum(id(edge)) AS checksum,
       sum(CASE WHEN edge:SENSE THEN coalesce(toIntegerOrNull(edge.rank), 0)
                                   + coalesce(toIntegerOrNull(edge.count), 0) END) AS tally
