// Each text stands for the word itself and its base forms, by WordNet's rules.
CALL (net, texts) {
  UNWIND texts AS text
  WITH text, replace(toLower(trim(toStringOrNull(text))), ' ', '_') AS form
  WITH text, form, split(form, ['_', '-']) AS parts
  WITH text, form, COLLECT {
    UNWIND [['', form, ''], ['', parts[0], substring(form, size(parts[0]))],
            [left(form, size(form) - size(parts[-1])), parts[-1], '']] AS piece
    WITH DISTINCT piece
    WITH piece, [row IN net.irregular WHERE row STARTS WITH piece[1] + ' ' | split(row, ' ')[1..]] AS listed
    UNWIND [['', piece[1]]] + CASE WHEN form IN net.stop_words THEN [base IN listed WHERE base[0] = 'v']
      ELSE listed + COLLECT {
        UNWIND [row IN net.suffixes | split(row, ' ')] AS rule
        WITH rule WHERE piece[1] ENDS WITH rule[1] AND none(base IN listed WHERE base[0] = rule[0])
        WITH rule, left(piece[1], size(piece[1]) - size(rule[1])) AS stem
        WHERE CASE rule[1] WHEN 's' THEN stem =~ '.+[^s]' WHEN 'es' THEN stem =~ '.*([sxzo]|[cs]h)'
              WHEN 'men', 'ies' THEN true
              ELSE stem =~ '.*[aeiouy].*'
                   AND NOT (rule[2] = '' AND stem =~ '[^aeiouy]*[aeiou][^aeiouwxy]') END
        RETURN [rule[0], stem + rule[2]]
      } END AS base
    MATCH (word:Concept&Word {id: piece[0] + base[1] + piece[2]})
    WHERE base[0] = '' OR EXISTS {
      (word)-[:SENSE]->(synset:Concept&Synset) WHERE base[0] =
        coalesce(synset.pos, CASE WHEN synset.id =~ '.*-[var]' THEN right(synset.id, 1) END, 'n') }
    RETURN DISTINCT word
  } AS words
  WITH text, words, size(words) > 0 AND form =~ "[a-z0-9]+([-_'.]+[a-z0-9]+)*[.]?(?<!'s)" AND NOT (
    form ENDS WITH 'es' AND any(row IN net.irregular WHERE row STARTS WITH form + ' ')) AS known
  WITH collect(words) AS terms, collect(CASE WHEN known THEN null ELSE [text] END)[0] AS unknown
  RETURN terms, CASE
    WHEN net IS NULL THEN 'Run `lexpath neo4j load`, and then this query again.'
    WHEN unknown IS NOT NULL THEN 'Cypher cannot look up "' + coalesce(toStringOrNull(unknown[0]), '')
      + '". Give a base form as `lexpath senses` shows it, or use `lexpath relate`.'
  END AS problem
}
