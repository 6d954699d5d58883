// Definitions that hold two words
// ICGR looks for these between a word and each of its associates.
WITH ['bank', 'money'] AS texts
$entries
OPTIONAL MATCH both = (word)<-[:GLOSS]-(synset:Concept&Synset)-[:GLOSS]->(other)
RETURN both, synset.label AS words, synset.gloss AS gloss, problem
LIMIT 10
