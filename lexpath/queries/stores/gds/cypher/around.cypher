// The relationships that leave a node, in columns, one row for each type.
// :param {id: 'car'}
MATCH (:Concept&(Word|Synset) {id: $id})-[edge:!RVS]->(node:Concept&(Word|Synset))
RETURN type(edge) AS type, edge.text IS NOT NULL AS has_text, collect(node.id) AS others,
       collect(coalesce(toFloatOrNull(edge.weight), NaN)) AS weights,
       collect(coalesce(toStringOrNull(edge.text), '')) AS texts
