// The cheaper of the two directions counts, if it costs less than M + K.
CALL (graph, scale, terms, problem) {
  UNWIND CASE WHEN problem IS NULL THEN [terms, reverse(terms)] END AS way
  UNWIND way[0] AS source
  CALL gds.shortestPath.dijkstra.stream(graph, {
    sourceNode: source, targetNodes: way[1], relationshipWeightProperty: 'cost', logProgress: false
  }) YIELD totalCost, nodeIds
  WITH round(totalCost, 9) AS cost, nodeIds WHERE cost < round(scale.M + scale.K, 9)
  WITH * ORDER BY cost LIMIT 1
  RETURN min(cost) AS cost, collect(nodeIds)[0] AS stops
}
WITH *, CASE WHEN problem IS NOT NULL THEN null WHEN cost IS NULL THEN 0.0 WHEN cost < scale.K THEN 1.0
             ELSE round((scale.M - (cost - scale.K)) / scale.M, 9) END AS score
