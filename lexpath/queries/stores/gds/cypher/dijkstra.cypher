// The cheapest paths from one node to each of some others. GDS finds them in order of cost and
// only as they are asked for, so a client ends the search by no longer reading.
// :param {graph: 'senses', source: 0, targets: [1]}
CALL gds.shortestPath.dijkstra.stream($graph, {
  sourceNode: $source, targetNodes: $targets, relationshipWeightProperty: 'weight',
  logProgress: false, sudo: true
})
YIELD totalCost, nodeIds
RETURN totalCost, nodeIds
