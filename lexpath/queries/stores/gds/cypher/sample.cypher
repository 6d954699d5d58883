// Random nodes, drawn by degree, so that a search meets them at even steps of its work.
// :param {graph: 'senses', edges: 1000}
CALL gds.degree.stream($graph, {logProgress: false}) YIELD nodeId, score
WITH nodeId WHERE rand() * $edges < score
RETURN collect(nodeId) AS numbers
