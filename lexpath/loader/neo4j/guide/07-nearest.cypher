// The nearest words
// GDS gives nodes in order of cost and stops at the LIMIT. An ORDER BY would make it read them all.
CALL () {
  WITH 'lexpath-guide' AS name WHERE NOT gds.graph.exists(name)
  CALL gds.graph.project(name, 'Concept', {LINK: {type: '*', properties: {
    weight: {aggregation: 'MIN', defaultValue: 3.0}}}}) YIELD nodeCount
  RETURN count(*) AS projected
}
MATCH (start:Word {id: 'monk'})
CALL gds.allShortestPaths.dijkstra.stream('lexpath-guide', {
  sourceNode: start, relationshipWeightProperty: 'weight'
}) YIELD targetNode, totalCost
WITH gds.util.asNode(targetNode) AS word, totalCost WHERE word:Word AND totalCost > 0
RETURN word.label AS word, round(totalCost, 2) AS cost LIMIT 20
