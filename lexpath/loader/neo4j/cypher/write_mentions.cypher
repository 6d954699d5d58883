UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row.node
CALL (node) {
  MATCH (node)-[old:MENTIONS {lexpath_link: $link}]->() DELETE old
}
UNWIND row.edges AS edge
MATCH (synset:Concept&Synset {id: edge.target})
CREATE (node)-[:MENTIONS {
  text: edge.text, confidence: edge.confidence, lexpath_link: $link, read: row.read
}]->(synset)
RETURN count(*)
