// `state` is a checksum of the network, so that nothing made before an edit is used after it.
OPTIONAL MATCH (net:LexpathManifest WHERE net.lexpath_format = 2 AND net.lexpath_loader IS NULL)
CALL (net) {
  CALL () {
    MATCH (a)-[edge]->(b)
    WITH * SKIP 0 WHERE NOT edge:RVS AND a:Concept&(Word|Synset) AND b:Concept&(Word|Synset)
    RETURN type(edge) AS type, sum((id(a) % 46337 + 1) * (id(b) % 46327 + 50000) % 2147483647
      * (coalesce(toIntegerOrNull(toFloatOrNull(edge.weight) % 9973 * 30000), 7)
         + CASE WHEN edge:SENSE THEN 31 * coalesce(toIntegerOrNull(edge.rank), 0)
                                     + 997 * coalesce(toIntegerOrNull(edge.count), 0)
                WHEN edge.text IS NULL THEN 1 ELSE 0 END) % 2147483647) AS total
    UNION ALL
    MATCH (a:Concept&(Word|Synset))
    RETURN '' AS type, sum((id(a) + 1) * size(coalesce(toStringOrNull(a.gloss), ' '))) AS total
  }
  WITH * ORDER BY type
  WITH reduce(sum = 0, part IN collect(total + size(type)) | (31 * sum + part) % 2147483647) AS sum
  RETURN coalesce(net.lexpath_serial, '') + '-' + sum AS state
}
