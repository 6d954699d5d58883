MATCH (word:Word) WHERE word.id IN $words
OPTIONAL MATCH (word)-[edge]->(other) WHERE type(edge) = $type
RETURN word, edge, other
