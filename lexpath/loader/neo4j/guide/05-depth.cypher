// A hypernym chain and its depth
// The shortest way from the word's first noun sense up to a root.
MATCH (:Word {id: 'dog'})-[:SENSE {rank: 1}]->(synset WHERE synset.id ENDS WITH '-n')
MATCH chain = (synset)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(root)
WHERE NOT (root)-[:HYPERNYM|INSTANCE_HYPERNYM]->()
RETURN chain, length(chain) + 1 AS depth
ORDER BY depth LIMIT 1
