CALL (state) {
  CALL gds.graph.list() YIELD graphName AS old
  WITH old WHERE old STARTS WITH 'guide-lexpath-' AND NOT old CONTAINS state
  CALL gds.graph.drop(old, false) YIELD graphName
  RETURN count(*) AS dropped
}
