// The three cheapest paths
// Yen's algorithm finds the next-best explanations, as `lexpath relate --paths 3` does.
WITH ['monk', 'oracle'] AS texts
$graph
$terms
WITH net, graph, terms, CASE WHEN problem IS NULL AND size(terms[0] + terms[1]) > 2
  THEN 'A word has several base forms. Use `lexpath relate --paths 3`.' ELSE problem END AS problem
OPTIONAL CALL (net, graph, terms, problem) {
  UNWIND CASE WHEN problem IS NULL AND terms[0] <> terms[1] THEN [terms, reverse(terms)] END AS way
  CALL gds.shortestPath.yens.stream(graph, {
    sourceNode: way[0][0], targetNode: way[1][0], k: 3, relationshipWeightProperty: 'cost'
  }) YIELD totalCost, nodeIds
  WITH round(totalCost, 9) AS cost, nodeIds AS stops WHERE cost < round(net.M + net.K, 9)
  RETURN cost, stops ORDER BY cost LIMIT 3
}
$steps
RETURN steps, cost, problem
