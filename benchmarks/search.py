"""`weighted` from Python, against NetworKit and SciPy on the same graph and words."""

from functools import partial

import numpy as np
from scipy.sparse.csgraph import dijkstra

import lexpath
from benchmarks.harness import DATA, each, lone_words, random_pairs, threads, timed, vocabulary
from benchmarks.peers import networkit_costs, scipy_graph
from lexpath.tables import open_table, rated_pairs


def run(report):
    net = lexpath.open()
    words = {kind: lone_words(net, vocabulary(net, kind)) for kind in ("common", "any", "hubs")}
    report.section("Pairs, per pair")
    _pairs(report, net, words)
    _loops(report, net, words["common"])
    report.section("Matrices, neighbours and paths")
    _matrices(report, net, words["common"])
    for n in (20, 200):
        sample = report.random.sample(words["common"], 300)
        near = partial(net.near, n=n, measure="weighted")
        near("car")
        report.time(f"`near` by `weighted`, top {n}", each(near, [(word,) for word in sample]))
    pairs = random_pairs(report, words["common"], 100)
    net.relate("monk", "oracle", paths=3)
    report.time("`relate` with 3 paths each way", each(partial(net.relate, paths=3), pairs))


def _pairs(report, net, words):
    snapshot = net.context.store.snapshot()
    peer, scale = networkit_costs(snapshot), snapshot.manifest.weights.scale
    net.score([("monk", "oracle")])
    names = {"common": "common words", "any": "any words, mostly far apart", "hubs": "hubs"}
    samples = {name: random_pairs(report, words[kind], 1_000) for kind, name in names.items()}
    for file in DATA.glob("words/men-dev.tsv"):
        with open_table(file) as table:
            rated = [pair[:2] for pair in rated_pairs(table)]
        usable = set(words["any"])
        samples["MEN's pairs"] = [pair for pair in rated if usable.issuperset(pair)][:1_000]
    for name, pairs in samples.items():
        costs = []
        numbered = [(snapshot.number(a), snapshot.number(b)) for a, b in pairs]
        theirs = timed(lambda: costs.append(peer(numbered)), repeats=2)  # noqa: B023
        with threads(1):
            ours = timed(partial(net.score, pairs), repeats=2)
        np.testing.assert_allclose(net.score(pairs), scale.scores(costs[0]), atol=1e-9)
        count = len(pairs)
        report.ratio(f"`score`, 1 thread, {name}", ours / count, "NetworKit", theirs / count, 50)
    unused, pairs = lexpath.open(), samples["common words"]
    with threads(1):
        seconds = timed(partial(unused.score, pairs)) / len(pairs)
    report.time("`score`, 1 thread, words not yet looked up", seconds)
    for count in (2_000, 20_000):
        pairs, seconds = random_pairs(report, words["common"], count), {}
        for cores in (1, 2):
            with threads(cores):
                seconds[cores] = timed(partial(net.score, pairs), repeats=3) / count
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
    with threads(1):
        ours = timed(lambda: matrices.append(net.matrix(sample).to_numpy()))
    # SciPy's time is the same for each source, so it is given a twentieth of them.
    numbers, rows = [snapshot.number(word) for word in sample], []
    theirs = 20 * timed(lambda: rows.extend(dijkstra(graph, indices=numbers[:50], limit=8)))
    costs = np.array(rows)[:, numbers[:50]]
    np.testing.assert_allclose(
        matrices[0][:50, :50], scale.scores(np.minimum(costs, costs.T)), 1e-6
    )
    report.ratio("`matrix`, 1 thread, 1,000 x 1,000", ours, "SciPy, from 50 sources", theirs, 25)
    others = report.random.sample(words, 10_000)
    report.time("`matrix`, 1,000 x 10,000 others", timed(lambda: net.matrix(sample, others)))
