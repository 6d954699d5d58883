// Add a word of your own
// This changes the database. Afterwards `lexpath relate kubernetes program --neo4j local` finds a
// path, and `lexpath neo4j pull` brings the word into the snapshot. The first line discards this
// guide's copy in GDS, which does not follow edits.
CALL () { CALL gds.graph.drop('lexpath-guide', false) YIELD graphName RETURN count(*) AS dropped }
MATCH (:Word {id: 'software'})-[:SENSE {rank: 1}]->(software:Synset)
MERGE (word:Concept:Word {id: 'kubernetes'})
MERGE (synset:Concept:Synset {id: 'user-kubernetes-n'})
SET word.label = 'kubernetes', synset.label = 'kubernetes',
    synset.gloss = 'software that runs containers on many computers'
MERGE sense = (word)-[:SENSE {weight: 1.0}]->(synset)
MERGE (synset)-[:SENSE {weight: 1.0}]->(word)
MERGE kind = (synset)-[:HYPERNYM {weight: 0.5}]->(software)
MERGE (software)-[:HYPONYM {weight: 2.5}]->(synset)
RETURN sense, kind
