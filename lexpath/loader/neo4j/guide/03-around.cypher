// Around "car"
// The word's first sense, with up to three neighbours for each relation, as in Figure 1.
WITH ['car'] AS texts
$entries
OPTIONAL CALL (word) {
  $first_sense
  OPTIONAL MATCH step = (synset)-[edge]->(next:Concept&(Word|Synset)) WHERE next <> word
  WITH * ORDER BY edge.weight, next.id
  WITH sense, type(edge) AS type, collect(step)[..3] AS steps
  RETURN sense, steps
}
RETURN sense, steps, problem
