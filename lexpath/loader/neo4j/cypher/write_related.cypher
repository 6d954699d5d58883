UNWIND $rows AS row
MATCH (node) WHERE elementId(node) = row.node
CALL (node) {
  MATCH (node)-[old:RELATED_TO {lexpath_link: $link}]->() DELETE old
}
UNWIND row.edges AS edge
MATCH (other) WHERE elementId(other) = edge.target
CREATE (node)-[:RELATED_TO {
  score: edge.score, reason: edge.reason, lexpath_link: $link, read: row.read
}]->(other)
RETURN count(*)
