"""All of WordNet 3.1 in Neo4j: the same answers as the snapshot, and Browser."""

import random
from contextlib import closing

import pytest
from playwright.sync_api import expect

import lexpath
from lexpath.api import neo4j
from lexpath.api.browser import browser_link, cypher_for
from lexpath.loader.neo4j.server import LocalServer
from tests.neo4j.test_guide import check_whole_guide

pytestmark = pytest.mark.whole


@pytest.fixture(scope="module")
def remote(whole):
    with lexpath.open(whole.uri) as opened:
        yield opened


@pytest.fixture(scope="module")
def pairs(net):
    words = random.Random(0).sample(net.context.store.snapshot().ids.tolist()[:20_000], 200)
    words = [word for word in words if word.isalpha()][:50]
    return [*zip(words[::2], words[1::2], strict=True), ("bank#n#2", "river#n"), ("sat", "axes")]


def test_figure_2(whole, cli):
    remote, embedded = (
        cli("relate", "monk", "oracle", *on).out for on in (["--neo4j", "local"], [])
    )
    assert remote.startswith("monk ~ oracle: 0.33")
    assert remote == embedded


@pytest.mark.parametrize("measure", ["weighted", "tuned"])
def test_gds_finds_the_costs_that_the_kernel_does(remote, net, pairs, measure):
    assert [remote.relate(*pair, measure=measure).cost for pair in pairs] == [
        net.relate(*pair, measure=measure).cost for pair in pairs
    ]
    assert (
        remote.score(pairs, measure=measure).tolist() == net.score(pairs, measure=measure).tolist()
    )


def test_matrices_and_next_best_paths_are_the_snapshots(remote, net):
    words = ["monk", "car", "coffee", "water", "sing", "red", "law", "bank#n#2", "tree", "doctor"]

    def answers(net):
        yield net.matrix(words).to_numpy().tolist(), net.provenance, net.info().edges
        for pair in (words[:2], words[6:8]):
            yield [route.cost for route in net.relate(*pair, paths=3).paths]

    assert list(answers(remote)) == list(answers(net))


def test_icgr_is_the_same_from_cypher(remote, net):
    texts = "Remains are floating on the shore after the sinking.", "Bodies lay on the coast"
    assert remote.compare(*texts, measure="icgr") == net.compare(*texts, measure="icgr")


def test_py2neo_reads_the_graph(whole, net):
    from py2neo import Graph

    graph = Graph(whole.uri, auth=("neo4j", LocalServer().password()))
    path = lexpath.to_py2neo(net.relate("monk", "oracle"))
    assert [node["id"] for node in path.nodes][::5] == ["monk", "oracle"]
    for edge in path.relationships:
        ends = [graph.nodes.match("Concept", id=node["id"]).first() for node in edge.nodes]
        stored = graph.relationships.match(ends, type(edge).__name__).first()
        assert stored["weight"] == pytest.approx(edge["weight"])
    graph.service.connector.close()


def test_browser_draws_a_linked_path_and_asks_no_other_site(whole, remote, chromium):
    page, asked = chromium.new_page(), []
    page.set_default_timeout(90_000)
    page.on("request", lambda request: asked.append(request))
    page.on("requestfailed", lambda request: request.failure == "csp" and asked.remove(request))
    page.goto(browser_link(cypher_for(remote.relate("monk", "oracle")), remote.context.store))
    page.get_by_test_id("password").fill(LocalServer().password())
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("This is WordNet as a weighted network")).to_be_visible(timeout=90_000)
    page.get_by_test_id("editor-Run").first.click()
    word = page.locator("g.node", has_text="religious").locator("circle.b-outline")
    expect(word).to_have_attribute("fill", "#b9d8f7", timeout=90_000)
    assert [r.url for r in asked if r.url.startswith("http") and "//localhost" not in r.url] == []


def test_each_query_of_the_guide(whole, net):
    """It adds a word, and so comes last."""
    with closing(neo4j.connect("local")) as connection:
        check_whole_guide(connection.write, net)
