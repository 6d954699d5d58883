"""Pairs of words that share sentences far more often than chance would have it."""

from typing import NamedTuple

import numpy as np

from lexpath.graph.manifest import SHIPPED_CORPUS
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.stores.associates import pmi
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived
from lexpath.storage.counts import Corpus, open_corpus
from lexpath.text.stopwords import GLOSS_FILLERS

_FEWEST_MEETINGS = 3
_LEAST_PMI = 2.0
_PARTNERS = 16


class Collocations(NamedTuple):
    """Each pair once, by node number."""

    rarer: Ints
    commoner: Ints
    pmi: Floats
    counts: Ints


def collocations_of(snapshot: Snapshot) -> Collocations:
    """A user's corpus adds to the shipped one, so that a small one takes nothing away."""

    def prepare() -> dict[str, Array]:
        corpora = dict.fromkeys([SHIPPED_CORPUS, snapshot.manifest.corpus])
        found = [_best(snapshot, open_corpus(corpus)) for corpus in corpora]
        both = Collocations(*map(np.concatenate, zip(*found, strict=True)))
        low, high = np.sort([both.rarer, both.commoner], axis=0)
        firsts = np.unique(low << 32 | high, return_index=True)[1]
        return {name: column[firsts] for name, column in both._asdict().items()}

    return Collocations(**derived(snapshot.manifest.id, "collocations", prepare))


def _best(snapshot: Snapshot, corpus: Corpus) -> Collocations:
    """Each word's best partners, by count x PMI, among the words that are commoner than it."""
    nodes = np.array(
        [snapshot.numbers.get(word, -1) if _is_telling(word) else -1 for word in corpus.words], int
    )
    rarer = np.repeat(np.arange(len(nodes), dtype=np.int32), np.diff(corpus.starts))
    met = np.flatnonzero(corpus.counts >= _FEWEST_MEETINGS)
    rarer, commoner, counts = rarer[met], corpus.partners[met], corpus.counts[met]
    company = 2 * corpus.meetings * (corpus.frequencies / corpus.frequencies.sum())
    values = pmi(counts, company[rarer], company[commoner], 2.0 * corpus.meetings)
    kept = np.flatnonzero((values >= _LEAST_PMI) & (nodes[rarer] >= 0) & (nodes[commoner] >= 0))
    kept = kept[np.argsort(rarer[kept] + 1 / (counts[kept] * values[kept]), kind="stable")]
    ranks = np.arange(len(kept)) - np.searchsorted(rarer[kept], rarer[kept])
    kept = kept[ranks < _PARTNERS]
    return Collocations(nodes[rarer[kept]], nodes[commoner[kept]], values[kept], counts[kept])


def _is_telling(word: str) -> bool:
    return len(word) > 2 and not word[0].isdigit() and word not in GLOSS_FILLERS
