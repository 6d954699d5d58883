// The nearest words
// The twenty words with the cheapest paths to or from a word. Unlike `lexpath near`, this leaves
// out no rare or offensive word. GDS gives nodes in order of cost, and stops at the LIMIT.
WITH ['monk'] AS texts
$state
$terms
OPTIONAL CALL (net, state, terms, problem) {
  UNWIND CASE WHEN problem IS NULL THEN ['', '-reversed'] END AS direction
  WITH 'guide-lexpath-' + state + direction AS graph
  $project
  UNWIND terms[0] AS source
  CALL (graph, source, terms) {
    CALL gds.allShortestPaths.dijkstra.stream(graph, {
      sourceNode: source, relationshipWeightProperty: 'cost'
    }) YIELD targetNode, totalCost
    WITH gds.util.asNode(targetNode) AS word, totalCost WHERE NOT (word:Synset OR word IN terms[0])
    RETURN word, round(totalCost, 9) AS cost LIMIT 20
  }
  WITH word, min(cost) AS cost WHERE cost < round(net.M + net.K, 9)
  RETURN word, cost ORDER BY cost, word.id LIMIT 20
}
RETURN replace(word.id, '_', ' ') AS word, cost, problem
