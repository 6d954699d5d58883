"""Extended-PMI and each word's RVS: Equations 4 to 6 of BenOmran and Ab Aziz."""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from itertools import islice, pairwise

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.results import Weighted
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived
from lexpath.storage.counts import Corpus, open_corpus

MOST_PARTNERS = 500
RVS_SIZE = 10
DOUBT = 4  # the meetings at which a pair is half believed


def pmi(together: Ints, first: Array | int, second: Array | int, total: float) -> Floats:
    """Pointwise mutual information, from how often two words occur together and each occurs."""
    return np.asarray(np.log(together * total / first / second))


def extended_pmi(together: Ints, first: Ints | int, second: Ints | int, sentences: int) -> Floats:
    """Equation 5, from the sentences that hold both words and those that hold each.

    PMI as a share of the most that it could be, which is when the rarer word never occurs without
    the other. A word seen once would reach that by accident, so few meetings count for less.
    """
    total = sentences + 1.0  # so that a word in every sentence divides nothing by zero
    most = np.log(total / np.maximum(first, second))
    share = np.clip(pmi(together, first, second, total) / most, 0, 1)
    return np.asarray(share * together / (together + DOUBT))


def density_threshold(values: Floats) -> float:
    """Equation 6: the mean Extended-PMI of a word's partners."""
    # Rounding can lift the mean of equal values above them all.
    return float(min(values.mean(), values.max())) if len(values) else 0.0


def above_threshold(values: Floats, threshold: float) -> Ints:
    """Equation 4: the places of the values that reach the threshold, the highest first."""
    places = np.flatnonzero((values >= threshold) & (values > 0))
    return places[np.argsort(-values[places], kind="stable")[:MOST_PARTNERS]]


class Associations:
    """For each word of a corpus, by number, the partners that pass its threshold."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.words = Strings(arrays, "words").tolist()
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.frequencies = arrays["frequencies"]
        self.sentences = int(arrays["sentences"][0])
        self._arrays = arrays

    def partners(self, word: str) -> tuple[Ints, Floats]:
        """Their numbers, and their falling Extended-PMI."""
        number, starts = self.numbers.get(word), self._arrays["starts"]
        row = slice(0) if number is None else slice(starts[number], starts[number + 1])
        return self._arrays["partners"][row], self._arrays["values"][row]

    def frequency(self, word: str) -> int:
        number = self.numbers.get(word)
        return 0 if number is None else int(self.frequencies[number])

    def threshold(self, word: str) -> float:
        number = self.numbers.get(word)
        return 0.0 if number is None else float(self._arrays["thresholds"][number])


@lru_cache(maxsize=2)
def associations_of(corpus: str) -> Associations:
    return Associations(derived(corpus, "associations", lambda: _prepare(open_corpus(corpus))))


def associates(snapshot: Snapshot, words: Collection[str]) -> dict[str, list[Weighted]]:
    """Each word's RVS: its ten strongest partners among the words of the network."""
    table = associations_of(snapshot.manifest.corpus)

    @cache
    def is_entry(number: int) -> bool:
        return snapshot.number(table.words[number]) is not None

    def rvs(word: str) -> list[Weighted]:
        partners, values = table.partners(word)
        entries = (
            pair for pair in zip(partners.data, values.data, strict=True) if is_entry(pair[0])
        )
        return [Weighted(table.words[number], value) for number, value in islice(entries, RVS_SIZE)]

    known = (word for word in words if word in table.numbers and is_entry(table.numbers[word]))
    return {word: found for word in known if (found := rvs(word))}


def _prepare(corpus: Corpus) -> dict[str, Array]:
    pairs, frequencies = corpus.pairs(), corpus.frequencies
    partners, values, thresholds = [], [], []
    with progress("Working out Extended-PMI (once)", len(frequencies)) as advance:
        for word, (start, stop) in enumerate(pairwise(pairs.indptr.tolist())):
            met = pairs.indices[start:stop]
            together = pairs.data[start:stop]
            row = extended_pmi(together, frequencies[word], frequencies[met], corpus.sentences)
            thresholds.append(density_threshold(row))
            kept = above_threshold(row, thresholds[-1])
            partners.append(met[kept])
            values.append(row[kept])
            advance(1)
    return {
        **Strings.pack("words", corpus.words),
        "frequencies": frequencies,
        "sentences": np.array([corpus.sentences]),
        "thresholds": np.array(thresholds),
        "starts": np.cumsum([0, *map(len, partners)]),
        "partners": np.concatenate(partners, dtype=np.int32),
        "values": np.concatenate(values, dtype=np.float32),
    }
