"""What users edit or delete in Neo4j outlives every load, pull and build."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import combinations

import pytest

import lexpath
from lexpath.api import neo4j
from lexpath.loader.neo4j.writer import BatchWriter
from lexpath.storage.home import network_folder
from tests.neo4j.conftest import graph

ADD = """
MATCH (:Word {id: 'software'})-[:SENSE {rank: 1}]->(software:Synset)
MERGE (word:Concept:Word {id: 'helm'}) MERGE (synset:Concept:Synset {id: 'user-helm-n'})
MERGE (word)-[:SENSE]->(synset) MERGE (synset)-[:SENSE]->(word)
MERGE (synset)-[:HYPERNYM]->(software) MERGE (software)-[:HYPONYM]->(synset)
"""
EDITS = {
    ADD: "(:Word {id: 'helm'})-[:SENSE]->()-[:HYPERNYM]->()",
    "MATCH (:Word {id: 'bank'})-[e:SENSE]->({pos: 'n'}) SET e.rank = 3 - e.rank":
        "(:Word {id: 'bank'})-[:SENSE {rank: 2}]->({label: 'bank, shore'})",
    "MATCH (:Word {id: 'dog'})-[e:SENSE]->() SET e.count = 77":
        "(:Word {id: 'dog'})-[:SENSE {count: 77}]->()",
    "MATCH (:Word {id: 'cat'})-[e:SENSE]->() SET e.weight = 0.1":
        "(:Word {id: 'cat'})-[:SENSE {weight: 0.1}]->()",
    "MATCH (word:Word {id: 'sofa'}) SET word.id = 'couch'":
        "(:Word {id: 'couch'})-[:SENSE]->()-[:SENSE]->(:Word {id: 'couch'})",
    "MATCH (s:Synset {label: 'river'}) SET s.id = 'stream-n', s.gloss = 'it flows'":
        "(:Word {id: 'river'})-[:SENSE]->({id: 'stream-n', gloss: 'it flows'})-[:HYPERNYM]->()",
    "MATCH (s:Synset {label: 'money'}) SET s.lemmas = ['cash', 'money']":
        "(:Synset {lemmas: ['cash', 'money']})",
    """MATCH (a:Synset {label: 'mouse'})-[old:HYPERNYM]->(), (b:Synset {label: 'computer'})
    CREATE (a)-[new:HYPERNYM]->(b) SET new = properties(old) DELETE old""":
        "({label: 'mouse'})-[:HYPERNYM]->({label: 'computer'})",
}  # fmt: skip
DELETIONS = {
    "MATCH (:Synset {label: 'priest'})-[e:HYPERNYM]->() DELETE e": [
        "(:Synset {label: 'priest'})-[:HYPERNYM]->()",
        "(:Synset {label: 'mouse'})-[:HYPERNYM]->({label: 'animal, beast'})",
    ],
    "MATCH (word:Word) WHERE word.id IN ['beast', 'wheel'] DETACH DELETE word": [
        "({id: 'beast'})", "({id: 'wheel'})", "({id: 'sofa'})",
        "(:Word {id: 'couch'})-[:SENSE]->({pos: 'v'})",
    ],
}  # fmt: skip
WORDS = ["helm", "bank", "dog", "cat", "couch", "river", "money", "mouse", "priest", "car"]


def count(run, pattern):
    return run(f"RETURN COUNT {{ {pattern} }}")[0][0]


def answers(net):
    senses = [(s.synset.id, s.rank, s.count) for word in WORDS for s in net.senses(word)]
    return senses, net.score(list(combinations(WORDS, 2))).round(6).tolist(), net.info().edges


def test_edits_and_deletions_outlive_load_pull_and_build(run, tmp_path):
    def check():
        assert [pattern for pattern in EDITS.values() if count(run, pattern) != 1] == []
        assert [p for patterns in DELETIONS.values() for p in patterns if count(run, p)] == []

    for edit in [*EDITS, *DELETIONS]:
        run(edit)
    edited = graph(run)
    loaded = neo4j.load()
    assert (loaded.changes, loaded.left_out > 0) == (0, True)
    assert graph(run) == edited

    (tmp_path / "weights.toml").write_text("alpha = 0.2")
    lexpath.build(weights=tmp_path / "weights.toml")
    assert neo4j.load().changes > 100
    check()

    expected = answers(lexpath.open("local"))
    neo4j.pull()
    assert answers(lexpath.open()) == expected
    assert answers(lexpath.build()) == expected
    neo4j.load()
    check()
    assert answers(lexpath.open("local")) == expected
    assert neo4j.load().changes == 0


def test_a_pulled_word_stays_deleted_until_it_is_restored(run):
    run(ADD)
    neo4j.pull()
    run("MATCH (node) WHERE node.id CONTAINS 'helm' DETACH DELETE node")
    neo4j.load()
    assert count(run, "({id: 'helm'})") == 0
    neo4j.load(restore=True)
    assert lexpath.open("local").relate("helm", "software").score > 0
    run("MATCH (node) WHERE node.id CONTAINS 'helm' DETACH DELETE node")
    neo4j.pull()
    with pytest.raises(lexpath.UnknownWord):
        lexpath.build().relate("helm", "software")


def test_words_from_elsewhere_are_removed_only_on_request(run, mini_wordnet, cli, caplog):
    shutil.rmtree(network_folder("other"), ignore_errors=True)
    rows = [["istio", "is a", "software"], ["dog", "related", "river"]]
    lexpath.build("other", wordnet=mini_wordnet, add=rows)
    neo4j.load(network="other")
    cost = lexpath.open("local").relate("dog", "river").cost
    lexpath.build(add=[["helm", "is a", "software"]])
    assert "--prune: istio" in cli("neo4j", "load").out
    assert lexpath.open("local").relate("istio", "helm").score > 0
    assert lexpath.open("local").relate("dog", "river").cost == cost

    lexpath.build(remove=["helm"])
    loaded = neo4j.load()
    assert (loaded.removed, loaded.kept) == (["helm"], ["istio"])
    assert "(helm)" in caplog.text
    assert neo4j.load(prune=True).removed == ["istio"]
    assert lexpath.open("local").provenance == lexpath.open().provenance


def test_only_deleting_every_word_empties_the_database(run):
    whole = graph(run)
    run("MATCH (word:Word) WHERE word.id > 'u' DETACH DELETE word")
    assert lexpath.open("local").relate("dog", "cat").score > 0
    run("MATCH (node:Concept) DETACH DELETE node")
    neo4j.load()
    assert graph(run) == whole


def test_a_load_outlasts_a_deadlock(run, tmp_path, monkeypatch, caplog):
    """The load locks the manifest and then the network. Another program does the reverse."""
    (tmp_path / "weights.toml").write_text("alpha = 0.2")
    lexpath.build(weights=tmp_path / "weights.toml")
    apply = BatchWriter.apply

    def lock_the_manifest(work):
        blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
        while not other.rows(blocked):
            pass
        work.run("MATCH (holder:LexpathManifest) SET holder.lexpath_only = true").consume()
        work.rollback()

    def contested(*arguments):
        with other._driver().session() as session, ThreadPoolExecutor(1) as pool:
            work = session.begin_transaction()
            # Neo4j ends the transaction that holds fewer locks.
            work.run("MATCH (a:Concept)-[edge]->() SET a.held = 1, edge.held = 1").consume()
            locking = pool.submit(lock_the_manifest, work)
            done = apply(*arguments)
            locking.result()
        return done

    monkeypatch.setattr(BatchWriter, "apply", contested)
    with closing(neo4j.connect("local")) as other:
        neo4j.load()
    assert "DeadlockDetected" in caplog.text
    assert lexpath.open("local").provenance == lexpath.open().provenance
