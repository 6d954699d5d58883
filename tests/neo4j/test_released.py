"""A database as commit db6a9cf wrote it, made by scripts/pin_released_neo4j.py."""

import json
from pathlib import Path

import pytest

import lexpath
from lexpath.api import neo4j
from tests.neo4j.conftest import dump

PINNED = json.loads(Path(__file__).with_name("released.json").read_text(encoding="utf-8"))
RESTORE = """
UNWIND $nodes AS row
CREATE (node:$(row[1])) SET node = row[2]
WITH collect(row[0]) AS numbers, collect(node) AS nodes
UNWIND $edges AS row
WITH row, [end IN [row[0], row[2]] |
           [i IN range(0, size(nodes) - 1) WHERE numbers[i] = end | nodes[i]][0]] AS ends
WITH row, ends[0] AS a, ends[1] AS b
CREATE (a)-[edge:$(row[1])]->(b) SET edge = row[3]
"""


@pytest.fixture
def released(empty):
    neo4j.unload()
    for (statement,) in PINNED["schema"]:
        empty(statement)
    empty(RESTORE, nodes=PINNED["nodes"], edges=PINNED["edges"])
    yield empty
    empty("DROP CONSTRAINT lexpath_concept_id IF EXISTS")


def check_whole(net):
    assert [[a, b, net.relate(a, b).cost] for a, b, _ in PINNED["costs"]] == PINNED["costs"]
    assert [[sense.synset.id, sense.rank] for sense in net.senses("bank")] == PINNED["bank"]
    assert net.senses("pooch")[0].synset.gloss == "our best friend"
    with pytest.raises(lexpath.UnknownWord):
        net.senses("beast")


def test_it_opens_whole_and_takes_a_later_load(released):
    before = dump(released)
    check_whole(lexpath.open("local"))
    assert dump(released) == before

    assert neo4j.load().kept == ["istio"]
    check_whole(lexpath.open("local"))
    assert len(released("MATCH (:Note {text: 'mine'})-[edge:ABOUT]->() RETURN edge")) == 1
    released("CREATE (:Concept {id: 'dog'})")
    assert neo4j.load().changes == 0


def test_it_is_pulled_whole(released, mini_wordnet):
    neo4j.pull()
    check_whole(lexpath.open())
    check_whole(lexpath.build(wordnet=mini_wordnet))


def test_a_concept_that_it_took_over_is_given_back(released):
    released("MATCH (word:Word {id: 'car'}) REMOVE word:Word:GlossWord SET word = {id: 'car'}")
    neo4j.load()
    assert released("MATCH (:Concept&!Word {id: 'car'})-[edge]-() RETURN edge") == []
    assert lexpath.open("local").relate("car", "auto").score > 0.8
