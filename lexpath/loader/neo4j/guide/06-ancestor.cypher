// The nearest common ancestor
// Where the hypernym chains of two words first meet.
MATCH left = (:Word {id: 'dog'})-[:SENSE {rank: 1}]->()-[:HYPERNYM*0..]->(ancestor)
MATCH right = (:Word {id: 'cat'})-[:SENSE {rank: 1}]->()-[:HYPERNYM*0..]->(ancestor)
RETURN left, right, ancestor.label AS ancestor
ORDER BY length(left) + length(right) LIMIT 1
