"""Neo4j: starting, loading, and searching against plain GDS calls on the same server."""

from contextlib import closing
from functools import partial

import numpy as np

import lexpath
from benchmarks.harness import LEXPATH, command, each, plain_words, random_pairs, timed, vocabulary
from benchmarks.services import neo4j_home
from lexpath.api import neo4j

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
EMPTY = """
MATCH ()-[edge]->() CALL (edge) { DELETE edge } IN TRANSACTIONS OF 50000 ROWS
WITH count(*) AS edges MATCH (node) CALL (node) { DELETE node } IN TRANSACTIONS OF 50000 ROWS
"""


def run(report):
    embedded = lexpath.open()
    words = plain_words(embedded, vocabulary(embedded))
    asking = [*LEXPATH, "relate", *report.random.sample(words, 2), "--neo4j", "local"]
    report.section("Neo4j")
    with neo4j_home():
        seconds = command([*LEXPATH, "neo4j", "up"])[0] + command(asking)[0]
        report.time("a first `neo4j up`, to a first answer", seconds, at_most=45)
        with lexpath.open("local") as net, closing(neo4j.connect("local")) as connection:
            _searches(report, net, connection, words)
            report.time("`relate --neo4j local`", command(asking, 3)[0])
            report.time("`neo4j pull`", command([*LEXPATH, "neo4j", "pull"])[0])
            report.time("`neo4j load`, unchanged", command([*LEXPATH, "neo4j", "load"])[0])
            connection.rows("CREATE (:Concept:Word {id: 'a_new_word'})")
            report.time("the first answer after an edit", command(asking)[0])
            connection.rows(EMPTY)
            report.time("`neo4j load`, when empty", command([*LEXPATH, "neo4j", "load"])[0], 90)


def _searches(report, net, connection, words):
    connection.rows(PROJECT)
    scale, costs = net.context.store.manifest.weights.scale, []

    def plain(a, b):
        rows = connection.rows(PLAIN, a=a, b=b) + connection.rows(PLAIN, a=b, b=a)
        costs.append(min((row[0] for row in rows), default=np.inf))

    each(net.relate, random_pairs(report, words, 200))  # Java compiles as it runs
    each(plain, random_pairs(report, words, 20))
    pairs = random_pairs(report, words, 100)
    theirs, ours = each(plain, pairs), each(net.relate, pairs)
    np.testing.assert_allclose(net.score(pairs), scale.scores(np.array(costs[20:])), atol=1e-9)
    report.ratio("`relate`", ours, "plain GDS, each way", theirs, 4)
    for count in (100, 1_000):
        batch = timed(
            partial(net.score, pairs if count == 100 else random_pairs(report, words, count))
        )
        report.ratio(f"`score`, per pair of {count:,}", batch / count, "the same", theirs, 6)
    report.time("`relate` with 3 paths each way", each(partial(net.relate, paths=3), pairs[:20]))
    each(net.near, [pair[1:] for pair in pairs[:20]])
    report.time("`near`, top 20", each(net.near, [pair[:1] for pair in pairs]))
    net.matrix(words[:200])
    for count in (30, 1_000):
        sample = report.random.sample(words, count)
        report.time(f"`matrix`, {count:,} x {count:,}", timed(partial(net.matrix, sample)))
