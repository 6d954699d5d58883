// Copy the network into GDS. $weights has the types that a path may take, and what each costs
// where it has no weight.
//
// Dijkstra reads all edges of each node that it reaches, and a hub has thousands of dear ones. So
// those that cost $toll or more start at the hub's gate, a node that lies $toll further on. Paths
// cost the same, and most searches end before they reach the gates.
// :param {graph: 'senses', weights: {SENSE: 1.0}, least: 0.001, most: 1000.0, ticks: 30000, hub: 20, toll: 2.0, gates: 1000000000}
MATCH (node:Concept)
WITH node, id(node) AS number, COUNT { (node)-->() } > $hub AS gated
CALL (node, number, gated) {
  RETURN number AS source, CASE WHEN gated THEN number + $gates END AS target, $toll AS weight
  UNION ALL
  MATCH (node)-[edge:!RVS]->(other:Concept)
  WITH other, edge, toFloatOrNull(edge.weight) AS stated
  WITH other, round($ticks * CASE
    WHEN $least <= stated <= $most THEN stated
    WHEN stated < $least THEN $least
    WHEN stated > $most THEN $most
    ELSE $weights[type(edge)] END) / $ticks AS weight
  WITH other, weight, gated AND weight >= $toll AS waits
  RETURN CASE WHEN waits THEN number + $gates ELSE number END AS source, id(other) AS target,
         CASE WHEN waits THEN weight - $toll ELSE weight END AS weight
}
RETURN gds.graph.project($graph, source, target, {
  relationshipProperties: {weight: weight}
}).nodeCount AS nodes
