// Give GDS edges with a second weight, such as `tuned`'s. Nothing is written to the database.
// :param {graph: 'second', sources: [0], targets: [1], weights: [0.5]}
UNWIND range(0, size($sources) - 1) AS row
RETURN gds.graph.project($graph, $sources[row], $targets[row], {
  relationshipProperties: {weight: $weights[row]}
}).nodeCount AS nodes
