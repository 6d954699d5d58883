"""`neo4j link` writes what lexpath knows of users' own nodes, and can take it back."""

import re
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest

import lexpath
from lexpath.api import linker, neo4j
from lexpath.storage.indexes import has_index
from tests.miniature import synset
from tests.neo4j.conftest import dump
from tests.neo4j.test_guide import ABOUT_LINKS, PAGES, ask

NAMES = ["a small dog", "a cat", "a car", "an automobile", "zzz"]
MENTIONS = "MATCH (a)-[:MENTIONS]->(b:Synset) RETURN a.name, b.id"
RELATED = "MATCH (a)-[e:RELATED_TO WHERE e.score > 0]->(b) RETURN a.name, b.name, e.score, e.reason"


@pytest.fixture
def shop(run):
    run("UNWIND $names AS name CREATE (:Product {name: name})", names=[*NAMES, 7])
    run("MATCH (a:Product {name: 'zzz'}), (b:Product {name: 7}) CREATE (a)-[:RELATED_TO]->(b)")
    return run


def test_nodes_are_linked_once_and_the_link_is_undone(shop, cli):
    before = dump(shop)
    with lexpath.open("local") as net:
        score = net.relate("dog", "car").score
        linked = neo4j.link("Product", "name", top=1)
        assert net.relate("dog", "car").score == score
        related = {a: rest for a, *rest in shop(RELATED)}
        same = net.compare("a car", "an automobile")
    assert linked.nodes == len(NAMES)
    assert {("a cat", synset("cat")), ("a car", synset("car"))} <= set(map(tuple, shop(MENTIONS)))
    assert related["a car"] == ["an automobile", pytest.approx(same.score), same.reason]
    again = neo4j.link("Product", "name", top=1)
    assert (again.mentions, again.related) == (0, 0)
    assert cli("neo4j", "link", "--label", "Product", "--property", "name", "--undo").code == 0
    assert dump(shop) == before


def test_only_what_changed_is_tagged_again(shop):
    neo4j.link("Product", "name", top=2)
    shop("MATCH (a:Product {name: 'a cat'}) SET a.name = 'a monk'")
    shop("MATCH (a:Product {name: 'a car'}) REMOVE a:Product")
    assert neo4j.link("Product", "name").mentions == 1
    found = set(map(tuple, shop(MENTIONS)))
    assert ("a monk", synset("monk")) in found
    assert not {synset("cat"), "a car"} & {cell for row in found for cell in row}
    assert "a car" not in {name for row in shop(RELATED) for name in row[:2]}
    neo4j.unload()
    assert shop("MATCH ()-[e]->() RETURN type(e), properties(e)")[0].values() == ["RELATED_TO", {}]
    assert shop("MATCH (node) RETURN count(node)")[0][0] == len(NAMES) + 1


def test_names_stay_names(shop):
    label, name = "A`) DETACH DELETE node //", "b`}) //"
    shop("CREATE (node:$($label)) SET node[$name] = 'a dog'", label=label, name=name)
    assert neo4j.link(label, name).mentions == 1
    with pytest.raises(lexpath.InputError, match="label 'product'"):
        neo4j.link("product", "name")


def test_only_nodes_near_a_change_are_related_again(run):
    def scores():
        return sorted((a, score) for a, _, score, _ in run(RELATED))

    kinds = ["dog", "cat", "car", "monk", "sofa", "coffee", "river", "computer", "bank", "mouse"]
    names = [f"the {kind} number {n}" for kind in kinds for n in range(12)]
    run("UNWIND $names AS name CREATE (:Product {name: name})", names=[*names, names[0]])
    assert neo4j.link("Product", "name", top=2).related == 2 * (len(names) + 1)
    assert scores().count((names[0], 1.0)) == 2
    run("MATCH (a:Product {name: $old}) SET a.name = $old + ' now'", old=names[30])
    run("MATCH (a:Product {name: $gone}) DETACH DELETE a", gone=names[70])
    assert 0 < neo4j.link("Product", "name", top=2).related < len(names) / 2
    updated = scores()
    neo4j.unlink("Product", "name")
    assert not has_index(linker.index_name("Product", "name"))
    neo4j.link("Product", "name", top=2)
    assert scores() == updated


def test_an_interrupted_link_goes_on_where_it_stopped(shop, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    def counts():
        return np.array([len(shop(MENTIONS)), len(shop(RELATED))])

    with monkeypatch.context() as patch:
        patch.setenv("LEXPATH_THREADS", "1")
        patch.setattr(linker, "_NODES_AT_ONCE", 2)
        patch.setattr(linker, "progress", lambda *_, **__: nullcontext(interrupt))
        with pytest.raises(KeyboardInterrupt):
            neo4j.link("Product", "name", top=1)
    done, rest = counts(), neo4j.link("Product", "name", top=1)
    assert min(*done, rest.mentions, rest.related) > 0
    assert (counts() - done).tolist() == [rest.mentions, rest.related]


def test_the_manuals_recipe_and_the_guides_queries(run, cli):
    manual = (Path(__file__).parents[2] / "docs" / "linking.md").read_text("utf-8")
    create, *queries = re.findall(r"```cypher\n(.*?)```", manual, re.DOTALL)
    run(create)
    like, kind, why = ABOUT_LINKS
    for rows in run(PAGES[like]), run(PAGES[why]), ask(run, kind, "vehicle"):
        assert "lexpath neo4j link" in rows[0]["problem"]
    assert cli(*re.search(r"^lexpath (.*)", manual, re.MULTILINE)[1].split()).code == 0
    assert all(map(run, queries))
    nearest, reason = run(PAGES[like])[0], run(PAGES[why])[0]
    assert nearest["like"].end_node["name"] == "An automobile for children"
    assert (reason["kind"], reason["reason"]) == ("car, auto, automobile", nearest["reason"])
    vehicles = {row["thing"]["name"] for row in ask(run, kind, "vehicle")}
    assert vehicles == {"A toy car", "An automobile for children"}
