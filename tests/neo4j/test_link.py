"""`neo4j link` writes what lexpath knows of users' own nodes, and can take it back."""

import re
from pathlib import Path

import pytest

import lexpath
from lexpath.api import neo4j
from tests.miniature import synset
from tests.neo4j.conftest import dump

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


def test_the_manuals_recipe(run, cli):
    manual = (Path(__file__).parents[2] / "docs" / "linking.md").read_text("utf-8")
    create, *queries = re.findall(r"```cypher\n(.*?)```", manual, re.DOTALL)
    run(create)
    assert cli(*re.search(r"^lexpath (.*)", manual, re.MULTILINE)[1].split()).code == 0
    assert [bool(run(query)) for query in queries] == [True] * 3
