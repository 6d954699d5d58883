// A hypernym chain and its depth
// The shortest way from the word's first sense up to a root, as `lexpath depth` gives it.
WITH ['dog'] AS texts
$entries
OPTIONAL CALL (word) {
  $first_sense
  MATCH chain = (synset) (()-[:HYPERNYM|INSTANCE_HYPERNYM]->(:Concept&Synset))* (root)
  WHERE NOT (root)-[:HYPERNYM|INSTANCE_HYPERNYM]->(:Concept&Synset)
  RETURN chain ORDER BY length(chain) LIMIT 1
}
RETURN chain, length(chain) + 1 AS depth, problem
