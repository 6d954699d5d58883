// How many words, synsets and edges there are.
// :param {weights: {SENSE: 1.0}}
RETURN COUNT { (:Concept&!Synset) } AS words, COUNT { (:Concept&Synset) } AS synsets,
       COUNT { (:Concept)-[edge]->(:Concept) WHERE $weights[type(edge)] IS NOT NULL } AS edges
