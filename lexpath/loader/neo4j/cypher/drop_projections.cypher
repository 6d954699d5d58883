// The copies in GDS that lexpath and its guide have made of this database.
CALL gds.graph.list() YIELD graphName AS graph, database
CALL db.info() YIELD name
WITH graph WHERE database = name AND graph =~ '(guide-)?lexpath-.*'
CALL gds.graph.drop(graph, false) YIELD graphName
RETURN graphName
