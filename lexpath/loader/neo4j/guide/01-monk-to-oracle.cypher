// Monk to oracle
// The cheapest path, as in Figure 2 of Siblini and Kosseim. The first lines copy the graph into
// GDS, once. The last ones turn GDS's path into real relationships. Try your own words.
CALL () {
  WITH 'lexpath-guide' AS name WHERE NOT gds.graph.exists(name)
  CALL gds.graph.project(name, 'Concept', {LINK: {type: '*', properties: {
    weight: {aggregation: 'MIN', defaultValue: 3.0}}}}) YIELD nodeCount
  RETURN count(*) AS projected
}
MATCH (a:Word {id: 'monk'}), (b:Word {id: 'oracle'})
CALL gds.shortestPath.dijkstra.stream('lexpath-guide', {
  sourceNode: a, targetNodes: [b], relationshipWeightProperty: 'weight'
}) YIELD totalCost, nodeIds
UNWIND range(1, size(nodeIds) - 1) AS place
CALL (nodeIds, place) {
  MATCH step = (from)-[edge]->(to) WHERE id(from) = nodeIds[place - 1] AND id(to) = nodeIds[place]
  RETURN step ORDER BY edge.weight LIMIT 1
}
RETURN step, totalCost
