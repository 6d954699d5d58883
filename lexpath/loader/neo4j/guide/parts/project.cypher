// Copy the network into GDS, once for each state. Facts and associates are no part of a path.
CALL (net, state, graph) {
  WITH graph ENDS WITH 'reversed' AS reversed WHERE net IS NOT NULL AND NOT gds.graph.exists(graph)
  $forget
  MATCH (a:Concept&(Word|Synset))
  CALL (a, net) {
    OPTIONAL MATCH (a)-[edge:!RVS]->(b:Concept&(Word|Synset))
    WHERE NOT (type(edge) IN net.facts AND edge.text IS NOT NULL)
    RETURN b, min(
      $cost
    ) AS cost
  }
  WITH a, b, cost, reversed AND b IS NOT NULL AS turn
  RETURN gds.graph.project(graph, CASE WHEN turn THEN b ELSE a END, CASE WHEN turn THEN a ELSE b END,
                           {relationshipProperties: {cost: cost}}) AS projected
}
