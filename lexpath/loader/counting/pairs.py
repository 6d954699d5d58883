"""Equations 1 and 2: the sentences that hold each word, and each two words.

This is an external sort, so time is linear and memory bounded. Each run of sentences becomes a file
of its meetings, ordered by their rarer word. Then each band of words is read from them all.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexpath.loader.counting import kernels
from lexpath.runtime.parallel import thread_count
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array

BAND = 3_000_000  # meetings that one thread holds at a time
MOST_THREADS = 8
_SLACK = 1.25  # how far past their limit the pairs may grow before the least telling are dropped


class Sentences(NamedTuple):
    lengths: Array
    words: Array  # by number, or -1 for a form that does not count


class MeetingFiles:
    """Every meeting of two words in a sentence, kept in `folder`."""

    def __init__(self, runs: Iterable[Sentences], word_count: int, folder: Path) -> None:
        self.frequencies = np.zeros(word_count, np.int64)
        self.sentences = 0
        self._of_word = np.zeros(word_count, np.int64)
        self._files = [self._spill(run, folder / str(number)) for number, run in enumerate(runs)]
        self.total = int(self._of_word.sum())

    def pairs(self, most: int) -> Array:
        """The `most` pairs that chance explains least, by their rarer word."""
        marks = np.searchsorted(self._of_word.cumsum(), np.arange(BAND, self.total, BAND))
        bands = list(pairwise([0, *marks.tolist(), len(self._of_word)]))
        kept: list[Array] = []
        floor, threads = -np.inf, min(thread_count(), MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool, progress("Counting pairs", len(bands)) as advance:
            for start in range(0, len(bands), threads):
                some = bands[start : start + threads]
                kept += pool.map(self._tally, some, [floor] * len(some))
                if sum(map(len, kept)) > most * (1 if some[-1] is bands[-1] else _SLACK):
                    floor = _prune(kept, most)
                advance(len(some))
        return np.concatenate(kept)

    def _spill(self, run: Sentences, file: Path) -> Path:
        """Write where each word's partners start, and then all the partners."""
        meetings = np.zeros_like(self._of_word)
        kernels.renumber(*run, self.frequencies, meetings)
        self.sentences += len(run.lengths)
        self._of_word += meetings
        starts = np.append(0, meetings.cumsum()) + len(meetings) + 1
        content = np.empty(starts[-1], np.int32)
        content[: len(starts)] = starts
        kernels.gather(*run, starts, content)
        file.write_bytes(content.data)
        return file

    def _tally(self, band: tuple[int, int], floor: float) -> Array:
        first, last = band
        starts = np.empty((len(self._files), last - first + 1), np.int32)
        met = np.empty(self._of_word[first:last].sum(), np.int32)
        held = 0
        for file, row in zip(self._files, starts, strict=True):
            with file.open("rb") as opened:
                opened.seek(first * row.itemsize)
                opened.readinto(row.data)
                opened.seek(int(row[0]) * row.itemsize)
                row += held - row[0]
                opened.readinto(met[held : row[-1]].data)
            held = row[-1]
        expected = self.frequencies * (2 * self.total) ** 0.5 / max(self.frequencies.sum(), 1)
        room = np.zeros((2, len(expected)), np.int32)
        pairs = np.empty(len(met), kernels.PAIR)  # only the pages that are written take memory
        return pairs[: kernels.tally(first, starts, met, expected, floor, room, pairs)].copy()


def _prune(kept: list[Array], most: int) -> float:
    """Leave at most `most` pairs, and return the surprise that they all pass."""
    surprises = np.concatenate([pairs["surprise"] for pairs in kept])
    surprises.partition(-most - 1)
    floor = float(surprises[-most - 1])
    for place, pairs in enumerate(kept):
        kept[place] = pairs.compress(pairs["surprise"] > floor)
    return floor
