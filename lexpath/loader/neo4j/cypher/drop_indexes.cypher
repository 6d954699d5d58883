DROP CONSTRAINT lexpath_concept_id IF EXISTS;
DROP CONSTRAINT lexpath_manifest IF EXISTS;
DROP INDEX lexpath_node_id IF EXISTS;
DROP INDEX lexpath_word_id IF EXISTS;
DROP INDEX lexpath_synset_id IF EXISTS;
DROP INDEX lexpath_word_key IF EXISTS
