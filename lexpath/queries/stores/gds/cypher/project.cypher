// Copy the network into GDS. $weights has what each type costs where it has no weight.
// survey_edges.cypher explains unshared types, and why relationships are grouped first.
//
// Dijkstra reads all edges of each node that it reaches, and a word may be in thousands of
// definitions. So those edges start at the word's gate, a node that lies $toll further on. Paths
// cost the same, and most searches end before they reach the gates.
// :param {graph: 'senses', types: ['SENSE'], unshared: [], facts: [], weights: {SENSE: 1.0}, least: 0.001, most: 1000.0, ticks: 30000, toll: 2.0, gates: 1000000000}
CALL () {
  MATCH (word)-[:INVERSE_GLOSS]->()
  WITH DISTINCT id(word) AS word
  RETURN collect(word) AS sources, collect(word + $gates) AS targets, 0 AS shift, $toll AS weight
  UNION ALL
  CALL () {
    MATCH (source)-[edge:$any($unshared)]->(target) // by type
    RETURN type(edge) AS type, edge.weight AS written,
           collect(id(source)) AS sources, collect(id(target)) AS targets
    UNION ALL
    MATCH (source)-[edge:$any($types)]->(target) // by type
    WITH source, edge, target SKIP 0
    WHERE source:Concept&(Word|Synset) AND target:Concept&(Word|Synset)
      AND NOT (type(edge) IN $facts AND edge.text IS NOT NULL)
    RETURN type(edge) AS type, edge.weight AS written,
           collect(id(source)) AS sources, collect(id(target)) AS targets
  }
  WITH *, toFloatOrNull(written) AS stated
  WITH *, round($ticks * CASE
    WHEN $least <= stated <= $most THEN stated
    WHEN stated < $least THEN $least
    WHEN stated > $most THEN $most
    ELSE $weights[type] END) / $ticks AS weight
  WITH *, toInteger(type = 'INVERSE_GLOSS' AND weight >= $toll) AS waits ORDER BY type, written
  RETURN sources, targets, waits * $gates AS shift, weight - waits * $toll AS weight
}
WITH sources, targets, shift, {relationshipProperties: {weight: weight}} AS properties
UNWIND range(0, size(sources) - 1) AS row
RETURN gds.graph.project($graph, sources[row] + shift, targets[row], properties).nodeCount AS nodes
