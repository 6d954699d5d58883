// Every concept, in columns. `collect` skips nulls, so each column has a value for "none".
MATCH (node:Concept)
WHERE node.id IS :: STRING NOT NULL
RETURN collect(id(node)) AS number,
       collect(node.id) AS id,
       collect(CASE WHEN node:Synset THEN 'synset' ELSE 'word' END) AS kind,
       collect(coalesce(toStringOrNull(node.label), '')) AS label,
       collect(coalesce(toStringOrNull(node.gloss), '')) AS gloss,
       collect(node:GlossWord) AS gloss_word,
       collect(node.added IS NOT NULL) AS added,
       collect(coalesce(toIntegerOrNull(node.loaded), -1)) AS loaded
