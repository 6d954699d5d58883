"""Neo4j: searching against plain GDS calls on the same server, quiet and busy, and loading.

Both sides of a ratio get one thread, the same warming up, and one pass over the same pairs.
`python -m benchmarks.neo4j` times only the queries, on the local server, which must be up.
"""

import statistics
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from threading import Event

import numpy as np

import lexpath
from benchmarks.harness import (
    DATA,
    LEXPATH,
    Report,
    command,
    each,
    lone_words,
    random_pairs,
    threads,
    timed,
    vocabulary,
)
from benchmarks.services import neo4j_home
from lexpath.api import neo4j

MEN = DATA / "words" / "men-test.tsv"
PROJECT = """
CALL gds.graph.project('plain', 'Concept', {L: {type: '*', properties: {weight: {aggregation: 'MIN'}}}})
"""  # noqa: E501
PLAIN = """
MATCH (a:Concept {id: $a}), (b:Concept {id: $b})
CALL gds.shortestPath.dijkstra.stream('plain', {
  sourceNode: a, targetNodes: [b], relationshipWeightProperty: 'weight'
}) YIELD totalCost, nodeIds
RETURN totalCost, nodeIds
"""
EDIT = "MATCH (:Word {id: 'monk'})-[edge:SENSE {rank: 1}]->() SET edge.weight = $weight"
UNDO = "MATCH (:Word {id: 'monk'})-[edge:SENSE {rank: 1}]->() SET edge.weight = edge.loaded"


def run(report):
    asking = [*LEXPATH, "relate", "monk", "oracle", "--neo4j", "local"]
    report.section("Neo4j")
    with neo4j_home():
        seconds = command([*LEXPATH, "neo4j", "up"])[0] + command(asking)[0]
        report.time("a first `neo4j up`, to a first answer", seconds, at_most=45)
        queries(report)
        report.time("`neo4j pull`", command([*LEXPATH, "neo4j", "pull"])[0])
        report.time("`neo4j load`, unchanged", command([*LEXPATH, "neo4j", "load"])[0])
        neo4j.unload()
        report.time("`neo4j load`, when empty", command([*LEXPATH, "neo4j", "load"])[0], 90)


def queries(report):
    embedded = lexpath.open()
    words = lone_words(embedded, vocabulary(embedded))
    with lexpath.open("local") as net, closing(neo4j.connect("local")) as connection:
        relate = partial(net.relate, measure="weighted")
        common = random_pairs(report, words, 120)
        rated = _rated_pairs(report, embedded) if MEN.exists() else common * 3
        with _plain_gds(connection) as plain:
            each(relate, rated[:200])  # Java compiles as it runs
            each(plain, rated[:200])
            if MEN.exists():
                _ratios(report, net, plain, "MEN's pairs", rated[200:], 5)
            _ratios(report, net, plain, "common words", common[:40], 4)
        three = each(partial(relate, paths=3), common[40:60])
        report.time("`relate` with 3 paths each way", three, at_most=0.825)
        near = partial(net.near, measure="weighted")
        each(near, [pair[1:] for pair in common[:20]])
        report.time("`near`, top 20", each(near, [pair[:1] for pair in common[60:]]))
        matrix = partial(net.matrix, measure="weighted")
        seconds = timed(partial(matrix, report.random.sample(words, 30)))
        report.time("`matrix`, 30 x 30, on all cores", seconds, at_most=3.15)
        matrix(words[:200])
        seconds = timed(partial(matrix, report.random.sample(words, 1_000)))
        report.time("`matrix`, 1,000 x 1,000: on local arrays, not in Neo4j", seconds)
        _busy(report, relate, connection, rated)
        _edited(report, connection)


def _rated_pairs(report, embedded):
    pairs = [line.split("\t")[:2] for line in MEN.read_text(encoding="utf-8").splitlines()[1:]]
    plain = set(lone_words(embedded, sorted({word for pair in pairs for word in pair})))
    return report.random.sample([pair for pair in pairs if plain.issuperset(pair)], 300)


@contextmanager
def _plain_gds(connection):
    def cost(a, b):
        rows = connection.rows(PLAIN, a=a, b=b) + connection.rows(PLAIN, a=b, b=a)
        return min((row[0] for row in rows), default=np.inf)

    connection.rows(PROJECT)
    try:
        yield cost
    finally:
        connection.rows("CALL gds.graph.drop('plain') YIELD graphName RETURN graphName")


def _ratios(report, net, plain, name, pairs, at_least):
    costs, scores = [], []
    theirs = each(lambda a, b: costs.append(plain(a, b)), pairs)
    ours = each(lambda a, b: scores.append(net.relate(a, b, measure="weighted").score), pairs)
    scale = net.context.store.manifest.weights.scale
    np.testing.assert_allclose(scores, scale.scores(np.array(costs)), atol=1e-9)
    report.ratio(f"`relate`, {name}", ours, "plain GDS, each way", theirs, at_least)
    with threads(1):
        batch = timed(partial(net.score, pairs, measure="weighted")) / len(pairs)
    report.ratio(f"`score`, per pair of the same {len(pairs)}", batch, "the same", theirs, at_least)


def _busy(report, relate, connection, pairs):
    def median():
        return statistics.median(timed(partial(relate, *pair)) for pair in pairs)

    def write():
        while not done.wait(0.1):
            connection.write("CREATE (:LexpathBenchmark)")

    quiet, done = median(), Event()
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        try:
            busy = median()
        finally:
            done.set()
            writing.result()
            connection.write("MATCH (node:LexpathBenchmark) DELETE node")
    report.ratio("median `relate` under ten unrelated writes a second", busy, "quiet", quiet, 0.5)


def _edited(report, connection):
    asking = [*LEXPATH, "relate", "monk", "oracle", "--neo4j", "local"]
    report.time("`relate --neo4j local`", command(asking, 3)[0])
    try:
        connection.write(EDIT, weight=0.5)
        report.time("the same, first after a changed weight", command(asking)[0], at_most=5.8)
        with lexpath.open("local") as net:  # a client that has not seen the database busy
            connection.write(EDIT, weight=0.6)
            report.time("the same from Python", timed(partial(net.relate, "monk", "oracle")))
        connection.write("CREATE (:Concept:Word {id: 'a_new_word'})")
        report.time("the command, first after a new word", command(asking)[0], at_most=5.8)
    finally:
        connection.write(UNDO)
        connection.write("MATCH (word:Concept:Word {id: 'a_new_word'}) DELETE word")


if __name__ == "__main__":
    (report := Report(None)).section("Neo4j")
    queries(report)
