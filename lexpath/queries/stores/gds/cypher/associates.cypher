// Each word's RVS: its partners in the corpus, with falling Extended-PMI.
// :param {ids: ['boat']}
MATCH (word:Concept&Word)-[rvs:RVS]->(partner:Concept&Word)
WHERE word.id IN $ids AND rvs.epmi > 0
WITH word, rvs, partner ORDER BY rvs.epmi DESC, rvs.rank, partner.id
RETURN word.id AS id, collect([partner.id, rvs.epmi]) AS found
