// Free a projection's memory, if it is still there.
// :param {graph: 'senses'}
CALL gds.graph.drop($graph, false) YIELD graphName
RETURN graphName
