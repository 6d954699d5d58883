// A constraint on these labels would bind the users' own nodes too, so there are only indexes.
// Words are looked up by `key`, which all spellings of a word share.
DROP CONSTRAINT lexpath_concept_id IF EXISTS;
CREATE CONSTRAINT lexpath_manifest IF NOT EXISTS
FOR (holder:LexpathManifest) REQUIRE holder.lexpath_only IS UNIQUE;
CREATE INDEX lexpath_node_id IF NOT EXISTS FOR (node:Concept) ON (node.id);
CREATE INDEX lexpath_word_id IF NOT EXISTS FOR (word:Word) ON (word.id);
CREATE INDEX lexpath_synset_id IF NOT EXISTS FOR (synset:Synset) ON (synset.id);
CREATE INDEX lexpath_word_key IF NOT EXISTS FOR (word:Word) ON (word.key);
CALL db.awaitIndexes(600)
