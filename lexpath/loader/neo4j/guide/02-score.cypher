// The score of a pair
// The cheaper of the two directions gives (M - (cost - K)) / M, with M = 6 and K = 2.
CALL () {
  WITH 'lexpath-guide' AS name WHERE NOT gds.graph.exists(name)
  CALL gds.graph.project(name, 'Concept', {LINK: {type: '*', properties: {
    weight: {aggregation: 'MIN', defaultValue: 3.0}}}}) YIELD nodeCount
  RETURN count(*) AS projected
}
UNWIND [['monk', 'oracle'], ['oracle', 'monk']] AS pair
MATCH (a:Word {id: pair[0]}), (b:Word {id: pair[1]})
CALL gds.shortestPath.dijkstra.stream('lexpath-guide', {
  sourceNode: a, targetNodes: [b], relationshipWeightProperty: 'weight'
}) YIELD totalCost
WITH min(totalCost) AS cost
RETURN cost, CASE WHEN cost < 8 THEN (6 - (cost - 2)) / 6 ELSE 0 END AS score
