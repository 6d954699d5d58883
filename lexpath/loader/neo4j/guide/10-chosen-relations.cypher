// A path through chosen relations
// The fewest steps by senses and the hierarchy alone. It ignores the weights, and so has no score.
WITH ['monk', 'oracle'] AS texts
$entries
OPTIONAL MATCH path = SHORTEST 1
  (word) (()-[:SENSE|HYPERNYM|HYPONYM]->(:Concept&(Word|Synset)))+ (other)
RETURN path, problem
