"""The classic measures against NLTK, each taking two words' closest noun or verb senses."""

from collections import defaultdict
from functools import cache

import numpy as np

import lexpath
from benchmarks.harness import random_pairs, threads, timed, vocabulary
from benchmarks.nltk_wordnet import nltk_reader
from lexpath.queries.measures.classic.taxonomy import taxonomy_of

PAIRS, PEER_PAIRS = 100_000, 500


def run(report):
    report.section("Classic measures, per pair")
    net = lexpath.open()
    words = vocabulary(net)
    with nltk_reader(None) as wordnet:
        counts = _counts(net)
        senses = cache(wordnet.synsets)
        for measure in ("path", "wup", "lch", "res", "lin", "jcn"):
            pairs = random_pairs(report, words, PAIRS)
            peer = _peer(senses, measure, [counts] if measure in ("res", "lin", "jcn") else [])
            peer(pairs[:PEER_PAIRS])  # so that NLTK has read these senses from disk
            theirs = timed(lambda peer=peer, pairs=pairs: peer(pairs[:PEER_PAIRS])) / PEER_PAIRS
            what = f"`{measure}`, {PAIRS:,} pairs"
            report.ratio(what, _per_pair(net, measure, pairs), "NLTK", theirs, at_least=100)
    pairs = random_pairs(report, words, 10 * PAIRS)
    report.time(f"`lesk`, {PAIRS:,} pairs", _per_pair(net, "lesk", pairs[:PAIRS]))
    report.time(f"`wup`, {len(pairs):,} pairs", _per_pair(net, "wup", pairs))
    singles = pairs[:2_000]
    seconds = timed(lambda: [net.relate(a, b, measure="wup") for a, b in singles])
    report.time("`wup`, one pair with its path", seconds / len(singles))


def _per_pair(net, measure, pairs):
    """Like NLTK, on one thread and a second pass."""
    with threads(1):
        return timed(lambda: net.score(pairs, measure=measure), repeats=2) / len(pairs)


def _peer(senses, measure, extra):
    def best(a, b):
        values = (
            getattr(first, f"{measure}_similarity")(second, *extra)
            for pos in "nv"
            for first in senses(a, pos)
            for second in senses(b, pos)
        )
        return max(values, default=0)

    return lambda pairs: [best(a, b) for a, b in pairs]


def _counts(net):
    """The network's information content, in the form that NLTK takes."""
    snapshot = net.context.store.snapshot()
    shares = np.exp(-taxonomy_of(snapshot).information)
    counts = defaultdict(lambda: {0: 1.0})
    for number in np.flatnonzero(~snapshot.is_word):
        offset, _, pos = snapshot.ids[number].partition("-")
        if offset.isdecimal():
            counts[pos][int(offset)] = shares[number]
    return counts
