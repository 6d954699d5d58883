"""Semantic spaces: sets of weighted words, and how much they overlap."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexpath.queries.stores.associates import Associations
from lexpath.runtime.types import Array, Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DENSE_CELLS = 4_000_000


class Space(NamedTuple):
    """Words by number, and their weights. A word that is listed twice has the sum."""

    words: Array
    weights: Array

    def scaled(self, length: float) -> Space:
        """For a space that lists no word twice."""
        now = float(self.weights @ self.weights) ** 0.5
        return Space(self.words, self.weights * (length / now)) if now else self

    def summed(self) -> Space:
        """The same space with each word listed once, where it first stood.

        A word's number depends on what was asked before, so it must decide no order.
        """
        _, firsts, places = np.unique(self.words, return_index=True, return_inverse=True)
        order = firsts.argsort()
        return Space(self.words[firsts[order]], np.bincount(places, self.weights)[order])


EMPTY = Space(np.empty(0, np.intp), np.empty(0))


def joined(spaces: Iterable[Space]) -> Space:
    words, weights = zip(EMPTY, *spaces, strict=True)
    return Space(np.concatenate(words), np.concatenate(weights))


class Numbering:
    """A number for every word: the corpus's own first, then others as they turn up."""

    def __init__(self, corpus: Associations) -> None:
        self.words = list(corpus.words)
        self._numbers = dict(corpus.numbers)
        self._lock = Lock()
        # The last is that of a word that the corpus lacks.
        self._rarity = rarity(np.append(corpus.frequencies, 0), corpus.sentences)

    def number(self, word: str) -> int:
        if word not in self._numbers:
            with self._lock:
                self.words.append(word)
                self._numbers.setdefault(word, len(self.words) - 1)
        return self._numbers[word]

    def by_rarity(self, words: Ints, weights: Floats) -> Space:
        return Space(words, weights * self._rarity.take(words, mode="clip"))

    def space(self, weights: Mapping[str, float]) -> Space:
        words = np.fromiter(map(self.number, weights), np.intp, len(weights))
        return Space(words, np.fromiter(weights.values(), float, len(weights)))


def rarity(frequency: Ints | int, sentences: int) -> Floats:
    """The information in a word, by Equation 1. It stays above 0 even in a corpus of one line."""
    return np.asarray(np.log((sentences + 2) / (np.minimum(frequency, sentences) + 1)))


def overlap(cosine: Floats) -> Floats:
    """The score for the cosine of two spaces. Rounding hides the order of the additions."""
    return np.sqrt(np.minimum(cosine, 1).round(12))


class DotProducts:
    """Dot products without sorting, on a row of zeros that is wiped after each use."""

    def __init__(self, numbering: Numbering) -> None:
        self._row = np.zeros(len(numbering.words))

    def dots(self, space: Space, *others: Space) -> list[float]:
        np.add.at(self._row, space.words, space.weights)
        dots = [
            float(np.einsum("i,i", self._row.take(words), weights)) for words, weights in others
        ]
        self._row[space.words] = 0
        return dots

    def shared(self, a: Space, b: Space) -> Space:
        """The words of both, each with its part in their dot product."""
        np.add.at(self._row, a.words, a.weights)
        products = self._row.take(b.words) * b.weights
        self._row[a.words] = 0
        return Space(b.words[products > 0], products[products > 0]).summed()

    def cosine(self, a: Space, b: Space) -> float:
        (aa, ab), (bb,) = self.dots(a, a, b), self.dots(b, b)
        return ab and ab / (aa * bb) ** 0.5


Text = Mapping[str, Space]
"""The space of each word of a text. The text's own is their sum."""


def cosine_matrix(rows: Sequence[Text], columns: Sequence[Text], numbering: Numbering) -> Floats:
    """Each row meets each distinct word of the columns once, rather than each of their texts."""
    width = len(numbering.words)  # read once, since other threads may add words
    row_mix, row_words = _factored(rows, numbering, width)
    column_mix, column_words = _factored(columns, numbering, width)
    holders = column_words.T.tocsr()
    cosines = np.empty((len(rows), len(columns)))
    step = 1 + _DENSE_CELLS // (1 + max(column_mix.shape))
    for start in range(0, len(rows), step):
        with_words = (row_mix[start : start + step] @ row_words @ holders).toarray()
        cosines[start : start + step] = (column_mix @ with_words.T).T
    return cosines


def _factored(
    texts: Sequence[Text], numbering: Numbering, width: int
) -> tuple[csr_array, csr_array]:
    """Two matrices whose product has each text's space, at length 1, as a row."""
    spaces = {word: space for text in texts for word, space in text.items()}
    places = {word: place for place, word in enumerate(spaces)}
    products = DotProducts(numbering)

    def mix(text: Text) -> Space:
        whole = joined(text.values())
        length = products.dots(whole, whole)[0] ** 0.5
        return Space(np.array([places[word] for word in text], int), np.ones(len(text)) / length)

    mixes = [mix(text) for text in texts]
    return stacked(mixes, len(spaces)), stacked(list(spaces.values()), width)


def stacked(spaces: Sequence[Space], width: int) -> csr_array:
    from scipy.sparse import csr_array

    words, weights = joined(spaces)
    starts = np.cumsum([0, *(len(space.words) for space in spaces)])
    return csr_array((weights, words, starts), shape=(len(spaces), width))
