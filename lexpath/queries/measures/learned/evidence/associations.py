"""Pairs of words that share sentences far more often than chance would have it."""

from typing import NamedTuple

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived
from lexpath.storage.counts import open_corpus
from lexpath.text.stopwords import GLOSS_FILLERS

_FEWEST_MEETINGS = 3
_LEAST_PMI = 2.0
_PARTNERS = 16


class Associations(NamedTuple):
    """Each pair once, by node number."""

    rarer: Ints
    commoner: Ints
    pmi: Floats
    counts: Ints


def associations_of(snapshot: Snapshot) -> Associations:
    return Associations(**derived(snapshot.manifest.id, "associations", lambda: _best(snapshot)))


def _best(snapshot: Snapshot) -> dict[str, Array]:
    """Each word's best partners, by count x PMI, among the words that are commoner than it."""
    corpus = open_corpus(snapshot.manifest.corpus)
    nodes = np.array(
        [snapshot.numbers.get(word, -1) if _is_telling(word) else -1 for word in corpus.words]
    )
    met = np.flatnonzero(corpus.counts >= _FEWEST_MEETINGS)
    rarer = np.searchsorted(corpus.starts, met, side="right") - 1
    commoner, counts = corpus.partners[met], corpus.counts[met]
    shares = corpus.frequencies / corpus.frequencies.sum()
    pmi = np.log(counts / (2 * corpus.meetings * shares[rarer] * shares[commoner]))
    kept = np.flatnonzero((pmi >= _LEAST_PMI) & (nodes[rarer] >= 0) & (nodes[commoner] >= 0))
    kept = kept[np.lexsort((-counts[kept] * pmi[kept], rarer[kept]))]
    ranks = np.arange(len(kept)) - np.searchsorted(rarer[kept], rarer[kept])
    kept = kept[ranks < _PARTNERS]
    ends = nodes[rarer[kept]], nodes[commoner[kept]]
    return Associations(*ends, pmi[kept], counts[kept])._asdict()


def _is_telling(word: str) -> bool:
    return len(word) > 2 and not word[0].isdigit() and word not in GLOSS_FILLERS
