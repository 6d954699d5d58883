MATCH (node:Concept&(Word|Synset))
RETURN count(*) AS nodes, count(node.loaded) AS loaded
