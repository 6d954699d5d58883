"""The rows that classifying and clustering learn from: an item's meaning, and its spelling."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np

from lexpath import limits
from lexpath.queries.measures.best import TEXT, Best
from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.queries.measures.wordings import wordings_of
from lexpath.queries.tasks.shortlist import text_vectors, word_vectors
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats
from lexpath.text.tokens import tokens

_SPELLING_SHARE = 0.25
_FEW = 20  # items, which tell little of where the centre is or of which n-grams are rare
_GRAMS, _BUCKETS, _FOLDED = range(2, 6), 2**18, 1_024
_LONGEST_WORD = 40
_AT_ONCE = 1_000


def are_words(best: Best, items: Sequence[str]) -> bool:
    """Whether most are words or phrases, which the network knows better than the encoder does."""
    return bool(2 * (best.kinds(items) < TEXT).sum() > len(items))


def meanings(best: Best, items: Sequence[str], as_words: bool) -> Floats:
    """A unit row for each, from the network or from the encoder."""
    limits.TEXT_LENGTH.check(max(map(len, items), default=0))
    parts, labels = [], wordings_of(best.context).labels
    with progress("Encoding", len(items), announce=False) as advance:
        for start in range(0, len(items), _AT_ONCE):
            some = items[start : start + _AT_ONCE]
            parts.append(_embedded(best, some) if as_words else text_vectors(labels(some)))
            advance(len(some))
    return np.vstack(parts)


def _embedded(best: Best, items: Sequence[str]) -> Floats:
    rows = word_vectors(best, items)
    texts = np.flatnonzero(best.kinds(items) == TEXT).tolist()
    rows[texts] = best.embed([items[at] for at in texts])
    return rows


def words_of(text: str) -> list[str]:
    return [token.form for token in tokens(text)]


class Features:
    """Unit rows, centred on the items that it is made from, so that what all share counts for less.

    For texts, up to a quarter of the product of two rows is TF-IDF over character n-grams.
    """

    def __init__(self, items: Sequence[str], vectors: Floats, as_words: bool) -> None:
        trust = len(items) / (len(items) + _FEW)
        self._share = 0.0 if as_words else _SPELLING_SHARE * trust
        self._centre = vectors.sum(axis=0) / (len(items) + _FEW)
        holders = np.zeros(_BUCKETS, np.float32)
        for item in () if as_words else items:
            holders[_grams(item)] += 1
        signs = np.random.default_rng(0).choice(np.array([-1, 1], np.float32), _BUCKETS)
        self._weights = signs * (1 + np.log((1 + len(items)) / (1 + holders)))

    def __call__(self, items: Sequence[str], vectors: Floats) -> Floats:
        meant = unit(vectors - self._centre).astype(np.float32)
        if not self._share:
            return meant
        spelt = np.empty((len(items), _FOLDED), np.float32)
        for row, item in zip(spelt, items, strict=True):
            grams, counts = np.unique(np.array(_grams(item), int), return_counts=True)
            weights = self._weights[grams] * (1 + np.log(counts))
            row[:] = np.bincount(grams % _FOLDED, weights, _FOLDED)
        shares = (1 - self._share) ** 0.5, self._share**0.5
        return np.hstack([shares[0] * meant, shares[1] * unit(spelt)], dtype=np.float32)


def _grams(text: str) -> list[int]:
    return [gram for word in text.lower().split() for gram in _word_grams(word[:_LONGEST_WORD])]


@lru_cache(maxsize=50_000)
def _word_grams(word: str) -> list[int]:
    padded = f" {word.strip('.,;:!?()')} ".encode(errors="replace")
    spans = ((start, start + n) for n in _GRAMS for start in range(len(padded) - n + 1))
    return [crc32(padded[start:end]) % _BUCKETS for start, end in spans]
