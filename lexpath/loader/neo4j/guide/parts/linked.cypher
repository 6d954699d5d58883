CALL (texts) {
  UNWIND texts AS text
  OPTIONAL CALL (text) {
    MATCH (found)-[link:MENTIONS|RELATED_TO WHERE link.lexpath_link IS NOT NULL]->()
    WITH DISTINCT found
    WHERE any(key IN keys(found) WHERE found[key] = text)
    RETURN found LIMIT 1
  }
  WITH collect(found) AS found, collect(CASE WHEN found IS NULL THEN text END)[0] AS unknown
  RETURN CASE WHEN unknown IS NULL THEN found[0] END AS node, found[1] AS other,
         'No linked node has the text "' + unknown + '". Run `lexpath neo4j link`.' AS problem
}
