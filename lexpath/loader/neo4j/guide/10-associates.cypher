// A word's associates in Wikipedia
// Its RVS: the words that most often share a sentence with it, by Extended-PMI.
MATCH rvs = (:Word {id: 'coffee'})-[link:RVS]->(partner)
RETURN rvs, partner.label AS associate, round(link.epmi, 3) AS epmi
ORDER BY link.rank
