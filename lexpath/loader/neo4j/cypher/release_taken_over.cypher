MATCH (:Concept&!Word&!Synset)-[edge]-(:Concept) WHERE edge.loaded = edge.weight
WITH DISTINCT edge
DELETE edge
RETURN count(*) AS done
