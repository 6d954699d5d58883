"""The network beside the users' own data, which stays theirs."""

import pytest

import lexpath
from lexpath.api import neo4j
from tests.neo4j.conftest import dump, graph

THEIRS = """
CREATE (:Concept {id: 'bank'})-[:BROADER]->(:Concept {id: 'FIN-7'})
       <-[:BROADER]-(:Concept {id: 'dog'}),
       (:Concept {name: 'no id'}), (:Word {id: 'cat', key: 'cat'})-[:SENSE]->(:Synset {id: 7})
"""
INDEXES = "SHOW INDEXES YIELD name WHERE name STARTS WITH 'lexpath' RETURN name"


def test_their_nodes_are_left_alone_and_unload_leaves_only_them(empty, cli):
    empty(THEIRS)
    before = dump(empty)
    neo4j.load()
    empty("CREATE (a:Concept {id: 'car'}), (b:Word {id: 'car'}) DELETE a, b")
    remote, embedded = lexpath.open("local"), lexpath.open()
    assert remote.relate("bank", "dog") == embedded.relate("bank", "dog")
    assert remote.info().edges == embedded.info().edges
    assert dump(empty, "NOT a:Concept&(Word|Synset)|LexpathManifest|LexpathLedger") == before
    assert neo4j.pull() == embedded.provenance

    assert cli("neo4j", "unload").out.startswith("Removed")
    assert dump(empty) == before
    assert empty(INDEXES) == empty("CALL gds.graph.list() YIELD graphName RETURN graphName") == []
    assert neo4j.unload().removed == 0


def test_unload_keeps_what_users_have_edited_or_linked_to(run):
    run("MATCH (dog:Word {id: 'dog'}) CREATE (:Note {id: 'note'})-[:ABOUT]->(dog)")
    run("MATCH (cat:Word {id: 'cat'}) SET cat.mine = true")
    run("MATCH (:Word {id: 'river'})-[sense:SENSE]->() SET sense.count = 77")
    edited = graph(run)
    assert neo4j.unload().held == 4
    assert {row[0] for row in run("MATCH (node) RETURN node.label")} == {
        "dog",
        "cat",
        "river",
        None,
    }
    assert {row[0] for row in run("MATCH ()-[edge]->() RETURN type(edge)")} == {"ABOUT", "SENSE"}
    neo4j.load()
    assert graph(run) == edited


@pytest.mark.parametrize(
    ("theirs", "named"),
    [
        ("CREATE (:Concept:Word {id: 'bank'})", "both the label Concept and"),
        ("CREATE CONSTRAINT theirs FOR (c:Concept) REQUIRE c.id IS UNIQUE", "constraint 'theirs'"),
        ("CREATE CONSTRAINT theirs FOR ()-[s:SENSE]-() REQUIRE s.rank IS UNIQUE", "on SENSE"),
    ],
)
def test_a_database_that_cannot_be_shared_is_refused_before_any_write(empty, theirs, named):
    neo4j.unload()
    empty(theirs)
    before = dump(empty)
    try:
        with pytest.raises(lexpath.Unavailable, match=named):
            neo4j.load()
        assert (dump(empty), empty(INDEXES)) == (before, [])
    finally:
        empty("DROP CONSTRAINT theirs IF EXISTS")


def test_two_words_with_one_id_are_named(run):
    run("CREATE (:Concept:Word {id: 'dog'})")
    for call in (neo4j.load, neo4j.pull):
        with pytest.raises(lexpath.Unavailable, match="two with the id 'dog'"):
            call()


def test_facts_and_origins_reach_neo4j_and_come_back(run):
    lexpath.build(add=[["cloister", "used for", "live", None, "a cloister is for living in"]])
    neo4j.load()
    assert len(run("MATCH ()-[fact:USED_FOR {origin: 'yours'}]->() RETURN fact")) == 1
    run("MATCH (a:Word {id: 'dog'}), (b:Word {id: 'nerve'}) CREATE (a)-[:HAS {weight: 0.5}]->(b)")
    before = lexpath.open()
    neo4j.pull()
    after = lexpath.open()
    assert after.around("cloister") == before.around("cloister")
    assert [step.relation for step in after.relate("dog", "nerve").path] == ["also_see"]
