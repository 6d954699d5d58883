// The users' constraints that would also hold for what a load writes.
SHOW CONSTRAINTS YIELD name, type, labelsOrTypes, properties
WHERE NOT name STARTS WITH 'lexpath_' AND labelsOrTypes[0] IN $labels
  AND (NOT type CONTAINS 'UNIQUE' OR all(property IN properties WHERE property IN $properties))
RETURN name, labelsOrTypes[0] AS label
