// Why two things are related
// The reason of their RELATED_TO, if they have one, and the nearest kinds that both mention.
WITH ['A toy car', 'An automobile for children'] AS texts
$linked
OPTIONAL CALL (node, other) {
  MATCH (node)-[edge:RELATED_TO WHERE edge.lexpath_link IS NOT NULL]-(other)
  RETURN edge ORDER BY startNode(edge) = node DESC LIMIT 1
}
OPTIONAL CALL (node, other) {
  MATCH left = (node)-[:MENTIONS]->(:Synset)-[:HYPERNYM|INSTANCE_HYPERNYM*0..3]->(kind)
  MATCH right = (other)-[:MENTIONS]->(:Synset)-[:HYPERNYM|INSTANCE_HYPERNYM*0..3]->(kind)
  WITH left, right, kind ORDER BY length(left) + length(right)
  WITH nodes(left)[1] AS mentioned, collect([left, right, kind])[0] AS nearest
  RETURN nearest[0] AS left, nearest[1] AS right, nearest[2].label AS kind LIMIT 3
}
RETURN left, right, kind, edge.score AS score, edge.reason AS reason, problem
