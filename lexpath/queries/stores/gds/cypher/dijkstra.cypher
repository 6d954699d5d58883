// The cheapest paths from one node to each of some others. GDS finds them in order of cost and
// only as they are asked for, so a client ends the search by no longer reading. It asks for $batch
// rows at a time; repeating the first row past $horizon fills that batch with no more searching.
// :param {graph: 'senses', source: 0, targets: [1], horizon: 8.0, batch: 0}
CALL gds.shortestPath.dijkstra.stream($graph, {
  sourceNode: $source, targetNodes: $targets, relationshipWeightProperty: 'weight',
  logProgress: false, sudo: true
})
YIELD totalCost, nodeIds
UNWIND range(0, CASE WHEN totalCost >= $horizon THEN $batch ELSE 0 END) AS repeat
RETURN totalCost, nodeIds
