// How many nodes have each label, and how many relationships of each type start or end at it.
// Neo4j keeps these counts, so nothing is scanned.
CALL db.stats.retrieve('GRAPH COUNTS') YIELD data
UNWIND data.nodes + data.relationships AS row
WITH row, coalesce(row.label, row.startLabel, row.endLabel, '') AS label
WHERE label IN ['', 'Concept', 'Word', 'Synset']
RETURN coalesce(row.relationshipType, '') AS type,
       CASE WHEN row.startLabel IS NOT NULL THEN 'start' WHEN row.endLabel IS NOT NULL THEN 'end'
            WHEN row.label IS NOT NULL THEN 'node' ELSE '' END AS place,
       label, row.count AS count
