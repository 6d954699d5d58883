// Every node of the network, in columns. `collect` skips nulls, so each has a value for "none".
MATCH (node:Concept&(Word|Synset))
WITH node, properties(node) AS has
RETURN collect(id(node)) AS number,
       collect(CASE WHEN has.id IS :: STRING NOT NULL THEN has.id ELSE '' END) AS id,
       collect(CASE WHEN node:Synset THEN 'synset' ELSE 'word' END) AS kind,
       collect(coalesce(toStringOrNull(has.label), '')) AS label,
       collect(coalesce(toStringOrNull(has.gloss), '')) AS gloss,
       collect(CASE WHEN has.lemmas IS :: LIST<STRING> NOT NULL
               THEN substring(reduce(text = '', lemma IN has.lemmas | text + '\t' + lemma), 1)
               ELSE '' END) AS lemmas,
       collect(coalesce(toStringOrNull(has.pos), '')) AS pos,
       collect(CASE WHEN has.added IS NOT NULL THEN 'yours'
               ELSE coalesce(toStringOrNull(has.origin), 'WordNet') END) AS origin,
       collect(node:GlossWord) AS gloss_word,
       collect(coalesce(toIntegerOrNull(has.loaded), -1)) AS loaded
