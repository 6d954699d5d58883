"""The measures that draw on the shipped vectors: first answers, batches, and `near`."""

from functools import partial

import numpy as np
from gensim.models import KeyedVectors
from threadpoolctl import threadpool_limits

import lexpath
from benchmarks.harness import LEXPATH, command, each, random_pairs, threads, timed, vocabulary
from benchmarks.services import scratch_home

NEIGHBOURS = 10  # gensim's default


def run(report):
    net = lexpath.open()
    words = vocabulary(net)
    report.section("The shipped vectors")
    with threads(1), threadpool_limits(1):
        pairs = random_pairs(report, words, 20_000)
        seconds = {name: _per_pair(net, name, pairs) for name in ("best", "weighted")}
        report.ratio("`best`, per pair", seconds["best"], "`weighted`", seconds["weighted"], 1 / 3)
        _near(report, net, words)
    for name in ("best", "similar", "tuned", "align"):
        with scratch_home("networks"):
            seconds = command([*LEXPATH, "relate", "coffee", "cup", "--measure", name])[0]
        report.time(f"the first answer of `{name}`", seconds, at_most=8)


def _per_pair(net, measure, pairs):
    net.score(pairs[:100], measure=measure)
    return timed(partial(net.score, pairs, measure=measure)) / len(pairs)


def _near(report, net, words):
    """gensim gets the same vectors of the same words, as floats."""
    measure, everything = net.context.measure("blend"), list(net.context.store.words())
    numbers = np.array([measure.snapshot.numbers[word] for word in everything])
    peer = KeyedVectors(len(measure.reader.read(words[:1]).vectors[0]))
    peer.add_vectors(everything, measure.vectors.rows(numbers))

    def per_word(ask):
        each(ask, [(word,) for word in report.random.sample(words, 100)])
        return each(ask, [(word,) for word in report.random.sample(words, 200)])

    theirs = per_word(partial(peer.most_similar, topn=NEIGHBOURS))
    ours = {
        f"ranking {len(everything):,} words": lambda word: measure.words_near(
            measure.reader.read([word]).vectors, NEIGHBOURS
        ),
        "with filters, scores, senses and paths": partial(net.near, n=NEIGHBOURS, reasons=False),
        "with reasons too": partial(net.near, n=NEIGHBOURS),
    }
    for what, ask in ours.items():
        report.ratio(f"`near`, {what}", per_word(ask), "gensim's `most_similar`", theirs, 2)
