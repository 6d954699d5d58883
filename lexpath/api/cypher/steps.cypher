UNWIND $steps AS step
MATCH (source:Concept {id: step[0]}), (target:Concept {id: step[2]})
WHERE (source:Word OR source:Synset) AND (target:Word OR target:Synset)
OPTIONAL MATCH (source)-[edge]->(target) WHERE type(edge) = step[1]
RETURN source, edge, target
