// Definitions that hold two words
// ICGR looks for these between a word and each of its associates.
MATCH both = (:Word {id: 'bank'})<-[:GLOSS]-(synset)-[:GLOSS]->(:Word {id: 'money'})
RETURN both, synset.label AS words, synset.gloss AS gloss
LIMIT 10
