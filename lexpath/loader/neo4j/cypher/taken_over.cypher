// The users' own concepts to which a load of format 1 attached its relationships.
MATCH (theirs:Concept&!Word&!Synset)
WHERE theirs.id IS :: STRING NOT NULL
  AND EXISTS { (theirs)-[edge]-(:Concept) WHERE edge.loaded = edge.weight }
RETURN theirs.id AS id
