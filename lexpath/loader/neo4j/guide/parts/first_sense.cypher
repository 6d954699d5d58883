MATCH sense = (word)-[edge:SENSE]->(synset:Concept&Synset)
WITH sense, synset ORDER BY synset.id =~ '.*-[var]', NOT synset.id ENDS WITH '-v', edge.rank, synset.id
LIMIT 1
