CALL (texts) {
  UNWIND texts AS text
  OPTIONAL MATCH (word:Concept&Word {id: replace(toLower(trim(text)), ' ', '_')})
  WITH collect(word) AS words, collect(CASE WHEN word IS NULL THEN text END)[0] AS unknown
  RETURN words[0] AS word, words[1] AS other,
         '"' + unknown + '" is no word here. Give its base form, as `lexpath senses` shows it.' AS problem
}
