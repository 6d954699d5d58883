// Copy the network into GDS, whatever weights its users have written. $weights has the types that
// a path may take, and what each costs where it has no weight.
// :param {graph: 'senses', weights: {SENSE: 1.0}, least: 0.001, most: 1000.0, ticks: 30000}
MATCH (source:Concept)
OPTIONAL MATCH (source)-[edge]->(target:Concept) WHERE $weights[type(edge)] IS NOT NULL
WITH source, target, edge, toFloatOrNull(edge.weight) AS stated
WITH source, target, CASE WHEN stated < $least THEN $least WHEN stated > $most THEN $most
                          WHEN stated > 0 THEN stated ELSE $weights[type(edge)] END AS weight
RETURN gds.graph.project($graph, source, target, {
  relationshipProperties: {weight: round(weight * $ticks) / $ticks}
}).nodeCount AS nodes
