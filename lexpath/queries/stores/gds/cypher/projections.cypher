// The projections that this user has.
CALL gds.graph.list() YIELD graphName, database
CALL db.info() YIELD name
WITH graphName WHERE database = name
RETURN collect(graphName) AS names
