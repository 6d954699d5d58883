// Neo4j's own number for each of some nodes, which is what GDS knows them by.
// :param {ids: ['monk']}
MATCH (node:Concept) WHERE node.id IN $ids
RETURN node.id AS id, id(node) AS number
