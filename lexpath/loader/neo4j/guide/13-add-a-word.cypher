// Add a word of your own
// This changes the database. Afterwards the queries here know the word, as does
// `lexpath relate kubeflow program --neo4j local`, and `lexpath neo4j pull` brings it into the
// snapshot.
WITH ['software'] AS texts
$entries
OPTIONAL CALL (word) {
  $first_sense
  MERGE (new:Concept&Word {id: 'kubeflow'})
  ON CREATE SET new.label = 'kubeflow'
  MERGE (meaning:Concept&Synset {id: 'user-kubeflow-n'})
  SET meaning.label = 'kubeflow', meaning.gloss = 'software that runs machine learning on many computers'
  MERGE means = (new)-[:SENSE]->(meaning)
  MERGE (meaning)-[:SENSE]->(new)
  MERGE kind = (meaning)-[:HYPERNYM]->(synset)
  MERGE (synset)-[:HYPONYM]->(meaning)
  RETURN means, kind
}
RETURN means, kind, problem
