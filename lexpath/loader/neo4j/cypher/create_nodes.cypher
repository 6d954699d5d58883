UNWIND range(0, size($id) - 1) AS row
WITH row WHERE NOT EXISTS { (:Concept&(Word|Synset) {id: $id[row]}) }
CREATE (node:Concept:$(CASE WHEN $gloss_word[row] THEN ['Word', 'GlossWord']
                            WHEN $kind[row] = 'word' THEN ['Word'] ELSE ['Synset'] END))
SET node = $properties[row]
RETURN count(*) AS done
