// A path through chosen relations
// The fewest steps by senses and the hierarchy alone, with no definitions.
MATCH (a:Word {id: 'monk'}), (b:Word {id: 'oracle'})
MATCH path = shortestPath((a)-[:SENSE|HYPERNYM|HYPONYM*..20]->(b))
RETURN path, reduce(cost = 0, edge IN relationships(path) | cost + edge.weight) AS cost
