// With no $link, those of every link. With a $label, only those of nodes that no longer have a text.
MATCH (node)-[edge:MENTIONS|RELATED_TO]->(other)
WHERE edge.lexpath_link = coalesce($link, edge.lexpath_link)
  AND ($label IS NULL OR any(
    each IN CASE type(edge) WHEN 'MENTIONS' THEN [node] ELSE [node, other] END
    WHERE NOT ($label IN labels(each) AND each[$property] IS :: STRING NOT NULL)
  ))
WITH edge LIMIT $most
DELETE edge
RETURN count(*)
