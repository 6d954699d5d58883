"""Every measure through every way in, on words and texts that it has not seen."""

from functools import partial

import lexpath
from benchmarks.harness import (
    LEXPATH,
    command,
    duration,
    each,
    random_pairs,
    random_texts,
    timed,
    vocabulary,
)
from benchmarks.http import Client
from benchmarks.services import http_port, neo4j_home, scratch_home
from lexpath.api import neo4j
from lexpath.queries.measures import MEASURES

COLUMNS = ["first answer", "command", "call", "batch", "10 x batch", "HTTP", "Neo4j"]


def run(report):
    net = lexpath.open()
    words, texts = vocabulary(net), random_texts(report, net, 50_000)

    def fresh(measure, count):
        return random_pairs(report, words if MEASURES[measure].takes == "words" else texts, count)

    cells = {name: _alone(name, partial(fresh, name)) for name in MEASURES}
    with http_port() as port:
        for name in MEASURES:
            ask = partial(_compare, Client(port), name)
            cells[name].append(_warm(ask, fresh(name, 5), fresh(name, 100)))
    with neo4j_home():
        neo4j.up()
        with lexpath.open("local") as remote:
            for name in MEASURES:
                ask = partial(remote.relate, measure=name)
                cells[name].append(_warm(ask, fresh(name, 20), fresh(name, 20)))
    report.table("Every measure, per pair", ["measure", *COLUMNS])
    for name, seconds in cells.items():
        report.cells([f"`{name}`", *map(duration, seconds)])

    report.section("Targets of the measures")
    batch = {name: seconds[COLUMNS.index("10 x batch")] for name, seconds in cells.items()}
    report.ratio("`tuned`, per pair", batch["tuned"], "`weighted`", batch["weighted"], 1 / 3)
    for name in ("blend", "align", "icgr"):
        report.time(f"`{name}`, per pair", batch[name], at_most=1 / 2_000)
    _matching(report, net, words, texts)
    for name in ("align", "icgr"):
        for count in (100, 1_000):
            pair = [" ".join(report.random.sample(texts, count)) for _ in "ab"]
            seconds = timed(partial(net.compare, *pair, measure=name))
            report.time(f"`{name}`, two texts of {count:,} sentences", seconds)


def _alone(name, fresh):
    asking = [*LEXPATH, "relate", *fresh(1)[0], "--measure", name]
    with scratch_home("networks"):
        seconds = [command(asking)[0], command(asking)[0]]
    net, size = lexpath.open(), 200 if name in ("best", "align-neural") else 2_000
    score = partial(net.score, measure=name)
    score(fresh(size // 10))
    seconds.append(_warm(partial(net.relate, measure=name), fresh(5), fresh(size // 10)))
    return seconds + [timed(partial(score, fresh(n))) / n for n in (size, 10 * size)]


def _warm(call, first, pairs):
    each(call, first)
    return each(call, pairs)


def _compare(client, measure, a, b):
    client.ask("/v1/compare", {"a": a, "b": b, "measure": measure})


def _matching(report, net, words, texts):
    net.match(texts[:10], texts[:100])
    queries, candidates = (report.random.sample(texts, count) for count in (1_000, 10_000))
    ours = timed(partial(net.match, queries, candidates))
    pairs = [(query, candidate) for query in queries[:20] for candidate in candidates]
    theirs = 50 * timed(partial(net.score, pairs, measure="align"))
    report.ratio("`match`, 1,000 x 10,000 texts", ours, "`score`, from 20 queries", theirs, 20)
    seconds = timed(partial(net.match, queries, random_texts(report, net, 100_000)))
    report.time("`match`, 1,000 x 100,000 texts", seconds)
    for count in (1_000, 10_000):
        lists = (report.random.sample(words, size) for size in (count, 20))
        report.time(f"`match`, {count:,} words x 20 categories", timed(partial(net.match, *lists)))
