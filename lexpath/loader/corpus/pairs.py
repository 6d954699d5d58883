"""Equation 2: in how many sentences each two words meet. Counted band by band, in bounded memory.

Words are numbered from the most frequent down, and a pair belongs to its rarer word.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise

import numpy as np
from numba import njit

from lexpath.parallel import thread_count
from lexpath.types import Array

Sentences = tuple[Array, Array]
"""Where each sentence starts, and all their words: distinct and ascending within a sentence."""

PAIR = np.dtype([("word", "i4"), ("partner", "i4"), ("count", "i4"), ("surprise", "f4")])
BAND = 16_000_000  # meetings that one thread holds at a time
MOST_THREADS = 4


def count_pairs(
    shards: Callable[[], Iterable[Sentences]],
    frequencies: Array,
    most: int,
    advance: Callable[[float], None],
) -> tuple[Array, int]:
    """The `most` pairs that chance explains least, in order, and how many meetings there were."""
    meetings = np.zeros(len(frequencies), np.int64)
    for starts, words in shards():
        _add_meetings(starts, words, meetings)
    # Two words that ignore each other meet `chance` x their two frequencies times.
    total = int(meetings.sum())
    chance = 2 * total / max(float(frequencies.sum()), 1) ** 2
    kept = [np.empty(0, PAIR)]
    floor = -np.inf

    def count_band(band: tuple[int, int]) -> Array:
        first, last = band
        bounds = np.concatenate(([0], np.cumsum(meetings[first:last])))
        partners, cursors = np.empty(bounds[-1], np.int32), bounds.copy()
        for starts, words in shards():
            _gather(starts, words, first, last, cursors, partners)
        pairs = np.empty(len(partners), PAIR)  # only the pages that are written take memory
        pairs = pairs[: _tally(first, bounds, partners, frequencies, chance, floor, pairs)]
        return pairs.take(np.argsort(pairs["word"].astype(np.int64) << 32 | pairs["partner"]))

    threads = min(thread_count(), MOST_THREADS)
    rounds = total // (BAND * threads) + 1
    bands = _bands(meetings, rounds * threads)
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(rounds):
            kept += pool.map(count_band, islice(bands, threads))
            surprises = np.concatenate([pairs["surprise"] for pairs in kept])
            if len(surprises) > most:
                floor = float(np.partition(surprises, -most - 1)[-most - 1])
                kept = [pairs[pairs["surprise"] > floor] for pairs in kept]
            advance(1 / rounds)
    return np.concatenate(kept), total


def _bands(meetings: Array, count: int) -> Iterator[tuple[int, int]]:
    """Ranges of words with about equally many meetings."""
    marks = np.linspace(0, meetings.sum(), count + 1)[1:-1]
    return pairwise([0, *np.searchsorted(np.cumsum(meetings), marks).tolist(), len(meetings)])


@njit(cache=True, nogil=True)
def renumbered(lengths, forms, numbers):
    """A shard's sentences in the corpus's numbers, where -1 is a form that does not count."""
    starts = np.zeros(len(lengths) + 1, np.int32)
    words = np.empty(len(forms), np.int32)
    read = end = 0
    for sentence, length in enumerate(lengths):
        start = end
        for form in forms[read : read + length]:
            word, place = numbers[form], start
            for other in words[start:end]:
                place += other < word
            if word >= 0 and (place == end or words[place] != word):
                for at in range(end, place, -1):
                    words[at] = words[at - 1]
                words[place] = word
                end += 1
        read += length
        starts[sentence + 1] = end
    return starts, words[:end]


@njit(cache=True, nogil=True)
def _add_meetings(starts, words, meetings):
    for sentence in range(len(starts) - 1):
        for at in range(starts[sentence], starts[sentence + 1]):
            meetings[words[at]] += at - starts[sentence]


@njit(cache=True, nogil=True)
def _gather(starts, words, first, last, cursors, partners):
    """Append to the list of each word of the band the more frequent words of its sentences."""
    for sentence in range(len(starts) - 1):
        start = starts[sentence]
        for at in range(start + 1, starts[sentence + 1]):
            word = words[at]
            if word >= last:
                break
            if word >= first:
                cursor = cursors[word - first]
                for step in range(at - start):
                    partners[cursor + step] = words[start + step]
                cursors[word - first] = cursor + at - start


@njit(cache=True, nogil=True)
def _tally(first, bounds, partners, frequencies, chance, floor, pairs):
    """Write the distinct pairs whose surprise passes `floor`, and return how many they are."""
    counts = np.zeros(len(frequencies), np.int32)
    written = 0
    for row in range(len(bounds) - 1):
        met = partners[bounds[row] : bounds[row + 1]]
        for partner in met:
            counts[partner] += 1
        for partner in met:
            count = counts[partner]
            if count == 0:
                continue
            counts[partner] = 0
            surprise = _surprise(count, chance * frequencies[first + row] * frequencies[partner])
            if surprise > floor:
                pair = pairs[written]
                pair.word, pair.partner = first + row, partner
                pair["count"], pair.surprise = count, surprise
                written += 1
    return written


@njit(cache=True, nogil=True)
def _surprise(count, expected):
    """The Poisson log-likelihood ratio, negative for a pair that meets less than by chance."""
    ratio = count * np.log(count / expected) - count + expected
    return np.float32(ratio if count > expected else -ratio)
