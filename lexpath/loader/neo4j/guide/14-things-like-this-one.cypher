// Things like this one
// This query and the next two read what `lexpath neo4j link --top 5` writes about your own nodes.
// Name a node by the text that was linked.
WITH ['A toy car'] AS texts
$linked
OPTIONAL MATCH like = (node)-[edge:RELATED_TO WHERE edge.lexpath_link IS NOT NULL]->(thing)
RETURN like, edge.score AS score, edge.reason AS reason,
       coalesce(problem, CASE WHEN like IS NULL THEN 'It has no relatives. Link with --top.' END) AS problem
ORDER BY score DESC
