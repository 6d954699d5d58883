"""The query store on a real server: other people's data, edits, restores, and no GDS."""

import random
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import product
from threading import Event

import pytest

import lexpath
from lexpath.api import neo4j
from lexpath.graphdb.connection import Connection
from lexpath.loader.neo4j import java
from lexpath.loader.neo4j.server import LocalServer
from lexpath.queries.stores.gds import dijkstra, router, survey, watch
from lexpath.storage.home import network_folder
from tests.miniature import synset

WORDS = ["monk", "oracle", "dog", "car", "bank#n#2", "bank#v", "mice", "good", "coffee", "london"]
PAIRS = random.Random(0).sample(list(product(WORDS, WORDS)), 8)
ADD_WORD = """
MATCH (software:Synset {id: $software})
CREATE (word:Concept:Word {id: $word})-[:SENSE]->(software), (software)-[:SENSE]->(word)
"""
SHORTCUT = (
    "MATCH (a:Word {id: 'dog'}), (b:Word {id: 'car'}) CREATE (a)-[:CHASES {weight: 2.5}]->(b)"
)
LINK = "MATCH (a:Word {id: $a}), (b:Word {id: $b}) CREATE (a)-[:$($type) {weight: $weight}]->(b)"
THEIRS = """
MATCH (dog:Synset {id: $dog}), (car:Synset {id: $car}), (word:Word {id: 'dog'})
CREATE (theirs:Concept {id: 'FIN-7'}), (:Concept), (:Concept {id: 'dog'}), (:Synset {id: 7}),
       (dog)-[:HYPERNYM {weight: 0.01}]->(theirs)-[:HYPERNYM {weight: 0.01}]->(car),
       (word)-[:SENSE {weight: 0.01}]->(theirs)-[:GLOSS {weight: 0.01}]->(word),
       (word)-[:RVS {epmi: 99.0}]->(:Word {id: 'cat'})-[:SENSE]->(car), (:Order)-[:ABOUT]->(word)
"""
UNRELATED = [
    "CREATE (:Order)",
    "CREATE (:Concept {id: 'dog'})-[:HYPERNYM]->(:Concept)",
    "MATCH (word:Concept:Word {id: 'dog'}) CREATE (:Order)-[:ABOUT]->(word)",
    "MATCH (order:Order) SET order.total = rand()",
]


@pytest.fixture(params=["small", "large"])
def either_size(request, monkeypatch):
    """Types with many relationships are read by leaner queries."""
    if request.param == "large":
        monkeypatch.setattr(survey, "LARGE", 1)


@pytest.fixture
def remote(run):
    with lexpath.open("local") as net:
        yield net


def questions(net):
    """Each gives an answer that the two stores must share, however they break ties."""
    yield lambda: (net.info().words, net.info().edges, net.around("dog").totals)
    yield lambda: net.senses("dog")
    yield lambda: (net.depth("dog").senses, net.complete("c"))
    yield lambda: {
        id: set(edges)
        for id, edges in net.context.store.edges_from(["dog", synset("car")], ["gloss"]).items()
    }
    yield lambda: net.matrix(WORDS[:6]).to_numpy().tolist()
    yield lambda: [(near.word, near.cost) for near in net.near("dog", 6, measure="weighted")]
    for pair in PAIRS:
        yield lambda pair=pair: [route.cost for route in net.relate(*pair, paths=3).paths]
    for measure in ("icgr", "wup"):
        yield lambda measure=measure: net.score(PAIRS, measure=measure).round(9).tolist()


def assert_same_answers(a, b):
    for ask_a, ask_b in zip(questions(a), questions(b), strict=True):
        assert ask_a() == ask_b()


def pulled():
    shutil.rmtree(network_folder("pulled"), ignore_errors=True)
    neo4j.pull(network="pulled")
    return lexpath.open(network="pulled")


@contextmanager
def ten_writes_a_second(run):
    done = Event()

    def write():
        while not done.wait(0.1):
            run(random.choice(UNRELATED))

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        try:
            yield
        finally:
            done.set()
        writing.result()


def make_busy(run, net):
    for write in UNRELATED:
        run(write)
        net.info()


def test_no_answer_depends_on_the_order_of_rows_or_of_questions(run, monkeypatch):
    def asked(order):
        with lexpath.open("local") as net:
            asks = [lambda pair=pair: net.relate(*pair, paths=3) for pair in PAIRS]
            asks += [lambda: net.near("person", 12, measure="weighted"), lambda: net.around("dog")]
            asks += [lambda: net.compare("a small dog", "the cat hunts", measure="icgr")]
            asks += [lambda: list(net.context.store.hypernyms([synset("monk")]).items())]
            return {place: asks[place]() for place in order(range(len(asks)))}

    def backwards(self, query, /, **parameters):
        found = rows(self, query, **parameters)[::-1]
        if "AS others" not in query:
            return found
        return [[cell[::-1] if isinstance(cell, list) else cell for cell in row] for row in found]

    expected, rows = asked(list), Connection.rows
    monkeypatch.setattr(Connection, "rows", backwards)
    assert asked(reversed) == expected


def test_the_users_own_nodes_are_invisible(either_size, run, remote):
    run(THEIRS, dog=synset("dog"), car=synset("car"))
    assert_same_answers(remote, lexpath.open())
    assert remote.provenance == lexpath.open().provenance
    with pytest.raises(lexpath.UnknownWord):
        remote.senses("FIN-7")


def test_a_changed_property_is_seen_at_once_and_so_is_its_undoing(either_size, run, remote):
    loaded = remote.provenance.id
    banks = "MATCH (:Word {id: 'bank'})-[e:SENSE]->(s) WHERE s.id ENDS WITH 'n' "
    swaps = [  # each undoes itself
        banks + "SET e.rank = 3 - e.rank",
        banks + "SET e.count = -1 - coalesce(e.count, 0)",
        banks + "SET s.gloss = reverse(s.gloss)",
        "MATCH ()-[e:GLOSS]->(:Word {id: 'animal'}) SET e.weight = 2 - e.weight",
        "MATCH (w:Word) WHERE w.id IN ['sofa', 'afos'] SET w.id = reverse(w.id)",
        """MATCH (a:Synset {id: $dog})-[e:HYPERNYM]->(b), (c:Synset)
           WHERE c.id IN [$animal, $car] AND c <> b
           CREATE (a)-[moved:HYPERNYM]->(c) SET moved = properties(e) DELETE e""",
    ]
    for swap in swaps:
        for is_undone in (False, True):
            run(swap, **{key: synset(key) for key in ("dog", "animal", "car")})
            assert (remote.provenance.id == loaded) is is_undone, swap


def test_paths_follow_whatever_users_write(either_size, run, remote, monkeypatch):
    monkeypatch.setattr(dijkstra, "FIRST_ROWS", 1)  # so that searches start again, as long ones do
    chance, ids = random.Random(1), remote.context.store.words()
    types = ["HAS", "INVERSE_GLOSS", "SENSE", "my `type`"]
    for type, weight in product(types, [None, 0.3, -1, "0.7", "dear", 1e300, [1], 0.123456]):
        run(LINK, a=chance.choice(WORDS[:4]), b=chance.choice(ids), type=type, weight=weight)
    run("MATCH (:Word {id: 'person'})-[e:INVERSE_GLOSS]->() DELETE e")
    run("CREATE (:Concept:Word {id: 'alone'})")
    assert_same_answers(remote, pulled())
    assert remote.relate("alone", "dog").score == remote.score([("alone", "dog")])[0] == 0


def test_nothing_fails_under_unrelated_writes(run, remote):
    run(SHORTCUT)  # so that `wup` must copy the graph
    with ten_writes_a_second(run):
        store = remote.context.store
        assert_same_answers(remote, pulled())
        assert remote.context.store is store


def test_a_busy_database_shows_new_and_deleted_rows_at_once(run, remote, monkeypatch):
    monkeypatch.setattr(watch, "LAG", 3_600)
    monkeypatch.setattr(watch, "_PAUSE", 3_600)
    before = remote.relate("dog", "car").cost
    for edit, words, cost in [
        (SHORTCUT, ("dog", "car"), 2.5),
        ("MATCH ()-[edge:CHASES]->() DELETE edge", ("dog", "car"), before),
        (ADD_WORD, ("helm", "software"), pytest.approx(2, abs=0.5)),
    ]:
        make_busy(run, remote)
        with monkeypatch.context() as patch:
            patch.setattr(watch, "surveyed", lambda *_: pytest.fail("a survey for their write"))
            make_busy(run, remote)
        run(edit, word="helm", software=synset("software"))
        assert remote.relate(*words).cost == cost
    make_busy(run, remote)
    run("MATCH (word:Word {id: 'helm'}) DETACH DELETE word")
    with pytest.raises(lexpath.UnknownWord):
        remote.senses("helm")


def test_a_busy_database_shows_a_changed_property_when_its_survey_expires(run, remote, monkeypatch):
    monkeypatch.setattr(watch, "LAG", 0.5)
    run(SHORTCUT)
    make_busy(run, remote)
    assert remote.relate("dog", "car").cost == 2.5
    run("MATCH ()-[edge:CHASES]->() SET edge.weight = 99")
    # Meanwhile GDS may offer the old path, which no longer costs what it says.
    assert remote.relate("dog", "car").cost == lexpath.open().relate("dog", "car").cost
    time.sleep(max(remote.context.store.state.watch._last.expires - time.monotonic(), 0))
    assert remote.score([("dog", "car")]) == lexpath.open().score([("dog", "car")])


def test_without_gds_and_after_a_restore(run, remote, monkeypatch, tmp_path, caplog):
    def add(word):
        """Returns the bookmark."""
        with closing(neo4j.connect("local")) as connection:
            connection.write(ADD_WORD, word=word, software=synset("software"))
            return watch.Watch(connection)._version().bookmark

    data, jars = LocalServer().data, [jar for jar in java.fetch_jars() if "gds" not in jar.name]
    assert remote.relate("monk", "oracle").notes == ()
    neo4j.down()
    shutil.copytree(data, tmp_path / "backup")
    try:
        with monkeypatch.context() as patch:
            patch.setattr(java, "fetch_jars", lambda: jars)
            LocalServer().start()
        bookmark, embedded = add("alpha"), pulled()
        assert_same_answers(remote, embedded)
        for measure, how in {
            "weighted": "Cypher reads",
            "tuned": "a copy",
            "wup": "a copy",
        }.items():
            found = remote.relate("monk", "oracle", measure=measure)
            assert found.score == embedded.relate("monk", "oracle", measure=measure).score
            assert f"no GDS. Answered from {how}" in found.notes[-1]
        monkeypatch.setattr(router, "MOST_PAIRS_WITHOUT_GDS", 2)
        assert remote.score(PAIRS).tolist() == embedded.score(PAIRS).tolist()
        assert "no GDS, so scoring on a copy" in caplog.text
        with lexpath.open("local") as another:  # which leaves its survey in the cache
            assert another.relate("alpha", "software").score > 0
    finally:
        neo4j.down()
        shutil.rmtree(data)
        shutil.copytree(tmp_path / "backup", data)
        LocalServer().start()
    assert add("beta") == bookmark
    with lexpath.open("local") as another:
        for net in (another, remote):
            assert net.relate("beta", "software").notes == ()
            with pytest.raises(lexpath.UnknownWord):
                net.senses("alpha")
