"""A user's taxonomy gives the same answers in Neo4j as in the snapshot."""

from itertools import combinations

import pytest

import lexpath
from lexpath.api import neo4j
from tests.neo4j.test_guide import ABOUT_LINKS, ask, check_scores
from tests.test_taxonomies import OBO

TYPED = ["K:3", "skillets", "pots, lids", "Ovens", "home"]
MEASURES = ["weighted", "tuned", "path", "wup", "lin", "lesk", "similar", "best", "align", "icgr"]


@pytest.fixture(params=[False, True], ids=["beside a wordnet", "alone"])
def kitchen(request, empty, tmp_path):
    (file := tmp_path / "kitchen.obo").write_text(OBO, "utf-8")
    lexpath.build(taxonomy=file, no_wordnet=request.param)
    neo4j.load()
    return file


def test_both_stores_agree(kitchen, empty):
    pairs, embedded = list(combinations(TYPED, 2)), lexpath.open()
    with lexpath.open("local") as server:
        assert server.provenance == embedded.provenance
        for measure in MEASURES:
            ours, theirs = (net.score(pairs, measure=measure) for net in (embedded, server))
            assert theirs == pytest.approx(ours), measure
        for question in (
            lambda net: [net.relate(*pair).reason for pair in pairs],
            lambda net: net.senses("K:3"),
            lambda net: net.around("K:4"),
            lambda net: [(found.word, found.reason) for found in net.near("pans", 3)],
            lambda net: net.tag("Skillets and ovens"),
            lambda net: net.compare("something for frying", "K:3").reason,
        ):
            assert question(server) == question(embedded)
    assert check_scores(empty, embedded, [("skillet", "ovens")])
    assert neo4j.pull(network="kitchen").id == embedded.provenance.id


def test_nodes_are_linked_to_concepts_and_a_new_version_keeps_edits(kitchen, empty):
    empty("UNWIND ['A red skillet', 'Two ovens'] AS name CREATE (:Product {name: name})")
    neo4j.link("Product", "name")
    (row,) = ask(empty, ABOUT_LINKS[1], "pots, lids")
    assert row["thing"]["name"] == "A red skillet"
    empty("MATCH (:Synset {id: 'K:3'})-[edge:HYPERNYM]->({id: 'K:2'}) SET edge.weight = 0.125")
    kitchen.write_text(OBO.replace("name: Ovens", "name: Stoves"), "utf-8")
    lexpath.build(taxonomy=kitchen)
    neo4j.load()
    with lexpath.open("local") as server:
        assert [sense.synset.id for sense in server.senses("stoves")] == ["K:4"]
        assert 0.125 in [step.cost for step in server.relate("K:3", "K:2").path]
    neo4j.link("Product", "name")
    mentioned = empty("MATCH (:Product)-[:MENTIONS]->(b) WHERE b.id STARTS WITH 'K' RETURN b.id")
    assert [row[0] for row in mentioned] == ["K:3", "K:3"]  # ovens is now only its synonym
