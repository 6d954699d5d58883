// Everything that is a kind of cookware
// Your nodes that mention a noun sense of the word, or anything below one, in WordNet or in your
// taxonomy.
WITH ['cookware'] AS texts
$entries
OPTIONAL CALL (word) {
  MATCH (word)-[:SENSE]->(kind:Concept&Synset {pos: 'n'})
  MATCH (kind)<-[:HYPERNYM|INSTANCE_HYPERNYM*0..]-(synset:Concept&Synset)
  WITH DISTINCT synset
  MATCH (thing)-[edge:MENTIONS WHERE edge.lexpath_link IS NOT NULL]->(synset)
  RETURN thing, collect(edge.text) AS mentions, max(edge.confidence) AS confidence
}
RETURN thing, mentions, confidence,
       coalesce(problem, CASE WHEN thing IS NULL THEN 'No node mentions one. Run `lexpath neo4j link`.' END) AS problem
ORDER BY confidence DESC LIMIT 300
