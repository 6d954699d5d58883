"""The words that share many more sentences of a corpus than chance would give.

The table for Wikipedia is shipped, so that no first query waits for it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexpath.errors import Unavailable
from lexpath.graph.manifest import SHIPPED_CORPUS
from lexpath.graph.strings import HashIndex, Strings
from lexpath.graph.tables import YOURS
from lexpath.runtime.types import Array
from lexpath.storage.arrays import read_arrays
from lexpath.storage.cache import derived
from lexpath.storage.home import SHIPPED

if TYPE_CHECKING:
    from lexpath.storage.counts import Corpus

FOLDER, FORMAT = SHIPPED / "meetings", 1
_WORDS, _PARTNERS = 40_000, 100  # the commonest words, and the most telling partners of each
_FEWEST, _LEAST_LIFT = 3, 4


class Meeting(NamedTuple):
    sentences: int  # that hold both words; 0 if they are too few to tell of a tie
    expected: float  # by chance

    @property
    def lift(self) -> float:
        return self.sentences / self.expected if self.sentences else 0.0


class Meetings:
    def __init__(self, arrays: Mapping[str, Array], source: str) -> None:
        self.source = source
        self.name = "your corpus" if source == YOURS else source
        self._words, self._index = Strings(arrays, "words"), HashIndex(arrays, "index")
        self._frequencies, self._starts = arrays["frequencies"], arrays["starts"].data
        self._gaps, self._counts = arrays["gaps"], arrays["counts"]
        self._sentences = int(arrays["sentences"][0])
        self._partners = lru_cache(maxsize=_WORDS // 10)(self._read_partners)
        self._number = lru_cache(maxsize=_WORDS)(self._find)

    def frequency(self, word: str) -> int:
        number = self._number(word)
        return 0 if number is None else int(self._frequencies.data[number])

    def of(self, a: str, b: str) -> Meeting:
        first, second = self._number(a), self._number(b)
        if first is None or second is None:
            return Meeting(0, 0.0)
        expected = self.frequency(a) * self.frequency(b) / self._sentences
        met = self._partners(first).get(second) or self._partners(second).get(first, 0)
        return Meeting(met, expected)

    def company(self, a: str, b: str) -> list[str]:
        """The words that go with both, the most telling first."""
        first, second = (
            () if at is None else self._partners(at) for at in map(self._number, (a, b))
        )
        places = {word: place for place, word in enumerate(second)}
        both = [(place + places[word], word) for place, word in enumerate(first) if word in places]
        return [self._words[word] for _, word in sorted(both)]

    def _read_partners(self, word: int) -> dict[int, int]:
        """The sentences that a word shares with each of its partners, the most telling first."""
        row = slice(*self._starts[word : word + 2])
        low, high = self._gaps[:, row].astype(int)
        met, counts = (low + 256 * high).cumsum(), self._counts[row].astype(int)
        lift = counts * (self._sentences / self._frequencies[word]) / self._frequencies[met]
        order = _most_telling(counts, lift)
        return dict(zip(met[order].tolist(), counts[order].tolist(), strict=True))

    def _find(self, word: str) -> int | None:
        return next((n for n in self._index.candidates(word) if self._words[n] == word), None)


@cache
def wikipedia() -> Meetings:
    return Meetings(read_arrays(FOLDER, FORMAT)[0], "Wikipedia")


def meetings_in(corpus: str) -> list[Meetings]:
    """A user's own corpus comes first, if this machine has it."""
    if corpus == SHIPPED_CORPUS:
        return [wikipedia()]
    from lexpath.storage.counts import open_corpus

    try:
        own = derived(corpus, "meetings", lambda: meeting_arrays(open_corpus(corpus)))
    except Unavailable:
        return [wikipedia()]
    return [Meetings(own, YOURS), wikipedia()]


def meeting_arrays(
    corpus: Corpus, is_wanted: Callable[[str], bool] = str.isalpha
) -> dict[str, Array]:
    """Each word's most telling partners, in the order of their numbers."""
    words, frequencies = corpus.words[:_WORDS], corpus.frequencies[:_WORDS]
    pairs = corpus.pairs()[: len(words), : len(words)]
    is_word = np.array(list(map(is_wanted, words)), bool)
    kept, gaps = [np.empty(0, int)], [np.empty(0, int)]
    pairs.sort_indices()
    for word, (start, end) in enumerate(pairwise(pairs.indptr.tolist())):
        met, counts = pairs.indices[start:end], pairs.data[start:end]
        lift = counts * (corpus.sentences / frequencies[word]) / frequencies[met]
        telling = np.flatnonzero((counts >= _FEWEST) & (lift >= _LEAST_LIFT) & is_word[met])
        best = _most_telling(counts[telling], lift[telling])[: _PARTNERS * is_word[word]]
        kept.append(start + np.sort(telling[best]))
        gaps.append(np.diff(pairs.indices[kept[-1]], prepend=0))
    places = np.concatenate(kept)
    counts = pairs.data[places]
    return {
        **Strings.pack("words", words),
        **HashIndex.pack("index", words),
        "frequencies": frequencies,
        "sentences": np.array([corpus.sentences]),
        "starts": np.cumsum(list(map(len, kept)), dtype=np.int32),
        # The low and the high bytes of the gaps between partners, which a wheel packs well.
        "gaps": np.array(np.divmod(np.concatenate(gaps), 256)[::-1], np.uint8),
        "counts": counts.astype(np.min_scalar_type(counts.max(initial=0))),
    }


def _most_telling(counts: Array, lift: Array) -> Array:
    """An order of partners, by their count times their pointwise mutual information."""
    return np.argsort(-counts * np.log(lift), kind="stable")
