// Around "car"
// The word's first sense, with up to four neighbours for each relation, as in Figure 1.
MATCH sense = (:Word {id: 'car'})-[:SENSE {rank: 1}]->(synset)
MATCH edge = (synset)-[relation]->(other)
WITH sense, relation, edge ORDER BY other.id
WITH sense, type(relation) AS type, collect(edge)[..4] AS edges
RETURN sense, edges
