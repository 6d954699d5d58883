"""The measures through Python, the command line and HTTP, on words and texts that are new."""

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
from benchmarks.services import http_port, scratch_home
from lexpath.queries.measures import MEASURES

COLUMNS = ["first answer", "command", "call", "batch", "10 x batch", "HTTP"]
SHOWN = ["best", "weighted", "tuned", "blend", "similar", "align", "epmi", "icgr", "wup", "lesk"]


def run(report):
    net = lexpath.open()
    words, texts = vocabulary(net), random_texts(report, net, 50_000)

    def fresh(measure, count):
        return random_pairs(report, words if MEASURES[measure].takes == "words" else texts, count)

    cells = {name: _alone(name, partial(fresh, name)) for name in SHOWN}
    with http_port() as port:
        for name in SHOWN:
            ask = partial(_compare, Client(port), name)
            cells[name].append(_warm(ask, fresh(name, 5), fresh(name, 40)))
    report.table("The measures, per pair", ["measure", *COLUMNS])
    for name, seconds in cells.items():
        report.cells([f"`{name}`", *map(duration, seconds)])

    report.section("Long texts, and matching words")
    for count in (1_000, 10_000):
        lists = (report.random.sample(words, size) for size in (count, 20))
        report.time(f"`match`, {count:,} words x 20 categories", timed(partial(net.match, *lists)))
    for name in ("align", "icgr"):
        for count in (100, 1_000):
            pair = [" ".join(report.random.sample(texts, count)) for _ in "ab"]
            seconds = timed(partial(net.compare, *pair, measure=name))
            report.time(f"`{name}`, two texts of {count:,} sentences", seconds)


def _alone(name, fresh):
    asking = [*LEXPATH, "relate", *fresh(1)[0], "--measure", name]
    with scratch_home("networks"):
        seconds = [command(asking)[0], command(asking)[0]]
    net, size = lexpath.open(), 200 if name in ("best", "align-neural") else 1_000
    score = partial(net.score, measure=name)
    score(fresh(size // 10))
    seconds.append(_warm(partial(net.relate, measure=name), fresh(5), fresh(size // 10)))
    return seconds + [timed(partial(score, fresh(n))) / n for n in (size, 10 * size)]


def _warm(call, first, pairs):
    each(call, first)
    return each(call, pairs)


def _compare(client, measure, a, b):
    client.ask("/v1/compare", {"a": a, "b": b, "measure": measure})
