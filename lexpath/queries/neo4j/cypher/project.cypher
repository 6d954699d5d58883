// Copy the network into GDS as it was loaded. RVS relationships weigh too much to be on a path.
// :param {graph: 'senses'}
CALL gds.graph.project($graph, 'Concept', {
  LINK: {type: '*', properties: {weight: {aggregation: 'MIN'}}}
}, {logProgress: false})
YIELD nodeCount
RETURN nodeCount AS nodes
