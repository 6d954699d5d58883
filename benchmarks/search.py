"""`weighted` from Python, against NetworKit and SciPy on the same graph and words."""

import os
from functools import partial
from unittest.mock import patch

import numpy as np
from scipy.sparse.csgraph import dijkstra

import lexpath
from benchmarks.harness import DATA, each, plain_words, random_pairs, timed, vocabulary
from benchmarks.peers import networkit_costs, scipy_graph
from lexpath.tables import open_table, rated_pairs


def run(report):
    net = lexpath.open()
    words = {kind: plain_words(net, vocabulary(net, kind)) for kind in ("common", "any", "hubs")}
    report.section("Pairs, per pair")
    _pairs(report, net, words)
    _loops(report, net, words["common"])
    report.section("Matrices, neighbours and paths")
    _matrices(report, net, words["common"])
    for n, at_most in ((20, 0.0015), (200, None)):
        sample = report.random.sample(words["common"], 300)
        net.near("car", n)
        report.time(f"`near`, top {n}", each(net.near, [(word, n) for word in sample]), at_most)
    pairs = random_pairs(report, words["common"], 100)
    net.relate("monk", "oracle", paths=3)
    report.time("`relate` with 3 paths each way", each(partial(net.relate, paths=3), pairs))


def _threads(count):
    return patch.dict(os.environ, LEXPATH_THREADS=str(count))


def _pairs(report, net, words):
    snapshot = net.context.store.snapshot()
    peer, scale = networkit_costs(snapshot), snapshot.manifest.weights.scale
    net.score([("monk", "oracle")])
    names = {"common": "common words", "any": "any words, mostly far apart", "hubs": "hubs"}
    samples = {name: random_pairs(report, words[kind], 2_000) for kind, name in names.items()}
    for file in DATA.glob("words/men-dev.tsv"):
        with open_table(file) as table:
            rated = [pair[:2] for pair in rated_pairs(table)]
        usable = set(words["any"])
        samples["MEN's pairs"] = [pair for pair in rated if usable.issuperset(pair)]
    for name, pairs in samples.items():
        costs = []
        numbered = [(snapshot.number(a), snapshot.number(b)) for a, b in pairs]
        theirs = timed(lambda: costs.extend(peer(numbered)))  # noqa: B023
        with _threads(1):
            ours = timed(partial(net.score, pairs), repeats=3)
        np.testing.assert_allclose(net.score(pairs), scale.scores(np.array(costs)), atol=1e-9)
        count = len(pairs)
        report.ratio(f"`score`, 1 thread, {name}", ours / count, "NetworKit", theirs / count, 50)
    unused, pairs = lexpath.open(), samples["common words"]
    with _threads(1):
        seconds = timed(partial(unused.score, pairs)) / len(pairs)
    report.time("`score`, 1 thread, words not yet looked up", seconds)
    for count in (2_000, 20_000):
        pairs, seconds = random_pairs(report, words["common"], count), {}
        for threads in (1, 2):
            with _threads(threads):
                seconds[threads] = timed(partial(net.score, pairs), repeats=3) / count
        report.ratio(
            f"`score`, 2 threads, {count:,} pairs", seconds[2], "1 thread", seconds[1], 1.7
        )


def _loops(report, net, words):
    net.relate("monk", "oracle")
    calls = {"relate": net.relate, "score": lambda a, b: net.score([(a, b)])}
    for name, call in calls.items():
        pairs = random_pairs(report, words, 5_000)
        loop = min(each(call, pairs) for _ in range(3))
        batch = timed(partial(net.score, pairs), repeats=3) / len(pairs)
        report.ratio(f"a loop of `{name}`", loop, "batch on all cores", batch, 1 / 3)


def _matrices(report, net, words):
    snapshot = net.context.store.snapshot()
    graph, scale = scipy_graph(snapshot), snapshot.manifest.weights.scale
    net.matrix(words[:200])
    sample, matrices = report.random.sample(words, 1_000), []
    ours = timed(lambda: matrices.append(net.matrix(sample).to_numpy()))
    # SciPy's time is the same for each source, so it is given a twentieth of them.
    numbers, rows = [snapshot.number(word) for word in sample], []
    theirs = 20 * timed(lambda: rows.extend(dijkstra(graph, indices=numbers[:50], limit=8)))
    costs = np.array(rows)[:, numbers[:50]]
    np.testing.assert_allclose(
        matrices[0][:50, :50], scale.scores(np.minimum(costs, costs.T)), 1e-6
    )
    report.ratio("`matrix`, 1,000 x 1,000", ours, "SciPy, from 50 sources", theirs, 25)
    others = report.random.sample(words, 10_000)
    report.time("`matrix`, 1,000 x 10,000 others", timed(lambda: net.matrix(sample, others)))
