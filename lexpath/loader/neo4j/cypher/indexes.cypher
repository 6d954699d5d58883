// Words are looked up by `key`, which all spellings of a word share.
CREATE CONSTRAINT lexpath_concept_id IF NOT EXISTS FOR (node:Concept) REQUIRE node.id IS UNIQUE;
CREATE INDEX lexpath_word_id IF NOT EXISTS FOR (word:Word) ON (word.id);
CREATE INDEX lexpath_synset_id IF NOT EXISTS FOR (synset:Synset) ON (synset.id);
CREATE INDEX lexpath_word_key IF NOT EXISTS FOR (word:Word) ON (word.key);
CALL db.awaitIndexes(600)
