MATCH (word:Concept:Word) WHERE word.id IN $words
OPTIONAL CALL (word) {
  MATCH (word)-[edge]->(other:Concept) WHERE type(edge) = $type
  RETURN edge, other ORDER BY edge.rank LIMIT $each
}
RETURN word, edge, other
