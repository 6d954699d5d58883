// Around "car"
// The word's first sense, with a neighbour or two for each relation, as in Figure 1. Double-click a
// node to see all of its own.
WITH ['car'] AS texts
$entries
OPTIONAL CALL (word) {
  $first_sense
  OPTIONAL MATCH step = (synset)-[edge]->(next:Concept&(Word|Synset)) WHERE next <> word
  WITH * ORDER BY edge.weight, next.id
  WITH sense, type(edge) AS type, min(edge.weight) AS weight, collect(step) AS steps
  UNWIND [0, 1] AS place
  WITH * WHERE place = 0 OR place < size(steps)
  RETURN sense, steps[place] AS step ORDER BY place, weight, type LIMIT 13
}
RETURN sense, step, problem
