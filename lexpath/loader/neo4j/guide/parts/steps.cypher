// GDS gives only the nodes of a path, so look up the real relationships between them.
CALL (net, stops) {
  UNWIND range(1, coalesce(size(stops), 0) - 1) AS place
  CALL (net, stops, place) {
    WITH gds.util.asNode(stops[place - 1]) AS a, gds.util.asNode(stops[place]) AS b
    MATCH step = (a)-[edge:!RVS]->(b) WHERE NOT (type(edge) IN net.facts AND edge.text IS NOT NULL)
    RETURN step ORDER BY
      $cost
    LIMIT 1
  }
  RETURN collect(step) AS steps
}
