"""Each query of the guide gives lexpath's own answer, or says what to do."""

import random
import re
from itertools import product

import pytest

import lexpath
from lexpath.api import neo4j
from lexpath.loader.neo4j.browser import guide_pages
from tests.neo4j.test_edits import DELETIONS, EDITS

PAGES = {page.title: page.query for page in guide_pages()}
TUNED = "The path of the measure tuned"
ABOUT_LINKS = list(PAGES)[-3:]
TYPED = ["Dog", "dogs", "mice", "ice cream", "Ice Creams", "ran", "better", "running"]
REFUSED = ["zebra", "as", "big dog", "bank#n#1", "", None]
MORE_EDITS = [
    "MATCH (a:Word {id: 'auto'}), (b:Word {id: 'cafe'}) CREATE (a)-[:MINE]->(b), (b)-[:HAS]->(a)",
    "MATCH (a:Word {id: 'us'}), (b:Word {id: 'run'}) CREATE (a)-[:HAS {text: 'x', weight: 1}]->(b)",
    "MATCH (:Word {id: 'java'})-[edge]->() SET edge.weight = -3",
    "MATCH (:Word {id: 'city'})-[edge]->() SET edge.weight = 'heavy'",
    "CREATE (:Concept:Word {id: 'alone'}), (:Concept:Word {id: 'dogs'})",
    "CREATE (:Concept), (:Word {id: 'cat'})",
    """MATCH (a:Word {id: 'good'}), (b:Word {id: 'london'})
    CREATE (a)-[:TAG {weight: 0.1}]->(:Concept {id: 'FIN-7'})-[:TAG {weight: 0.1}]->(b)""",
]


def ask(run, title, *texts):
    """The page's query, with other words in its first line."""
    return run(re.sub(r"^WITH \[.*\] AS", "WITH $given AS", PAGES[title], count=1), given=texts)


def check_scores(run, net, pairs):
    rows = ask(run, "The scores of pairs", *map(list, pairs))
    answered = [row for row in rows if not row["problem"]]
    assert len(rows) == len(pairs)
    assert all(row["score"] is None for row in rows if row["problem"])
    expected = net.score([(row["a"], row["b"]) for row in answered], measure="weighted")
    assert [row["score"] for row in answered] == pytest.approx(expected.tolist(), abs=1e-8)
    return answered


def check_pages(run, net, pairs):
    for a, b in pairs:
        result = net.relate(a, b, measure="weighted", paths=3)
        (path,) = ask(run, "Monk to oracle", a, b)
        assert (path["cost"], path["score"]) == pytest.approx((result.cost, result.score))
        assert bool(path["steps"]) == bool(result.path)
        costs = [row["cost"] for row in ask(run, "The three cheapest paths", a, b) if row["steps"]]
        assert costs == pytest.approx([route.cost for route in result.paths])

        near = [row["cost"] for row in ask(run, "The nearest words", a) if row["word"]]
        others = [word for word in net.context.store.words() if word != a]
        routes = (net.relate(a, other, measure="weighted").cost for other in others)
        assert near[:5] == pytest.approx(sorted(filter(None, routes))[:5])
        (chain,) = ask(run, "A hypernym chain and its depth", a)
        assert chain["depth"] == net.depth(a).senses[0].depth


def test_answers_before_and_after_edits(run):
    def check(net):
        words = [*net.context.store.words(), *TYPED]
        pairs = random.Random(0).sample(list(product(words, words)), 400)
        pairs += [(word, "animal") for word in words] + [("car", "car"), ("dogs", "dog")]
        answered = [(row["a"], row["b"]) for row in check_scores(run, net, pairs)]
        assert answered == [pair for pair in pairs if "running" not in pair]
        check_pages(run, net, [("monk", "oracle"), ("cat", "car"), ("mouse", "well")])

    check(lexpath.open())
    for edit in [*EDITS, *DELETIONS, *MORE_EDITS]:
        run(edit)
    neo4j.pull()
    check(lexpath.open())
    pair = [("monk", "monastic")]
    check_scores(run, lexpath.open(), pair)
    run("MATCH (:Word {id: 'monk'})-[edge]-() SET edge.weight = 2.5")
    check_scores(run, lexpath.open("local"), pair)


def test_tuned(run):
    for edit in ["RETURN 1", PAGES["Add a word of your own"]]:
        run(edit)
        assert "load --tuned" in ask(run, TUNED, "dog", "cat")[0]["problem"]
        neo4j.load(tuned=True)
        net = lexpath.open("local")
        for a, b in random.Random(0).sample(
            list(product(net.context.store.words(), TYPED[:6])), 15
        ):
            rows, result = ask(run, TUNED, a, b), net.relate(a, b, measure="tuned")
            assert rows[0]["score"] == pytest.approx(result.score)
            assert sum(row["step_cost"] or 0 for row in rows) == pytest.approx(result.cost or 0)
    assert ask(run, TUNED, "kubeflow", "software")[0]["source"]


def test_each_page_answers_or_says_what_to_do(run):
    for title, query in PAGES.items():
        if "pairs" not in title:
            assert "zebra" in ask(run, title, "zebra", "dog")[0]["problem"] or "tuned" in title
        if not (re.search("pairs|tuned", title) or title in ABOUT_LINKS):
            assert [row["problem"] for row in run(query)][:1] == [None], title
    rows = ask(run, "The scores of pairs", *([text, "dog"] for text in REFUSED))
    assert all("lexpath senses" in row["problem"] for row in rows)
    assert check_scores(run, lexpath.open("local"), [("kubeflow", "program")])
    run("MATCH (holder:LexpathManifest) SET holder.lexpath_format = 1")
    assert "lexpath neo4j load" in run(PAGES["Monk to oracle"])[0]["problem"]


def check_whole_guide(run, net):
    """For a server with all of WordNet, to which this adds a word."""
    forms = ["axes", "glasses", "building", "gave up", "field mice", "T-shirts", "hoped", "was"]
    draw = random.Random(0).sample
    words = [*draw(net.context.store.words(), 22), *forms]
    pairs = [*zip(words, draw(words, len(words)), strict=True), ("cars", "trains"), ("car", "car")]
    assert len(check_scores(run, net, pairs)) >= len(pairs) - 4
    found = {title: run(query) for title, query in PAGES.items()}
    assert [title for title, rows in found.items() if rows[0]["problem"]] == [TUNED, *ABOUT_LINKS]
    stops = [step.end_node["id"] for step in found["Monk to oracle"][0]["steps"]]
    assert stops == [step.target.id for step in net.relate("monk", "oracle").path]
    assert found["The nearest common ancestor"][0]["ancestor"] == "carnivore"
