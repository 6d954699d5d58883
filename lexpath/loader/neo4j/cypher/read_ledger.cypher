MATCH (part:LexpathLedger)
WITH part ORDER BY part.start
RETURN part.table AS table, max(part.size) AS size, collect(part.bytes) AS parts
