// The relationships that leave some nodes. One that a user has made or changed is theirs.
// :param {ids: ['car'], types: ['SENSE']}
MATCH (node:Concept&(Word|Synset)) WHERE node.id IN $ids
MATCH (node)-[edge:$any($types)]->(other:Concept&(Word|Synset))
RETURN node.id AS id, collect([
  type(edge), other.id, toFloatOrNull(edge.weight), toStringOrNull(edge.text),
  CASE WHEN edge.loaded = edge.weight AND edge.added IS NULL
       THEN coalesce(toStringOrNull(edge.origin), 'WordNet') ELSE 'yours' END
]) AS edges
