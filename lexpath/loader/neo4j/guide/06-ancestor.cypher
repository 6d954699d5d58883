// The nearest common ancestor
// Where the hypernym chains of two words' first senses meet.
WITH ['dog', 'cat'] AS texts
$entries
OPTIONAL CALL (word, other) {
  UNWIND [word, other] AS start
  CALL (start) {
    WITH start AS word
    $first_sense
    RETURN synset
  }
  WITH collect(synset) AS synsets
  WITH synsets[0] AS a, synsets[1] AS b
  MATCH left = (a) (()-[:HYPERNYM|INSTANCE_HYPERNYM]->(:Concept&Synset))* (ancestor)
  MATCH right = (b) (()-[:HYPERNYM|INSTANCE_HYPERNYM]->(:Concept&Synset))* (ancestor)
  RETURN left, right, ancestor
  ORDER BY CASE WHEN length(left) < length(right) THEN length(left) ELSE length(right) END,
           length(left) + length(right)
  LIMIT 1
}
RETURN left, right, ancestor.label AS ancestor, problem
