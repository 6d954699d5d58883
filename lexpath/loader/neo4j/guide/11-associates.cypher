// A word's associates in Wikipedia
// Its RVS: the words that most often share a sentence with it, by Extended-PMI.
WITH ['coffee'] AS texts
$entries
OPTIONAL MATCH rvs = (word)-[link:RVS]->(partner:Concept&Word)
RETURN rvs, partner.label AS associate, link.epmi AS epmi, problem
ORDER BY link.rank
