"""Runs the kernels on pairs and matrices of texts."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from lexpath.queries.kernels.alignment import matrix_evidence, pair_evidence, word_grid
from lexpath.queries.measures.align.reader import Packed, Text
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Array, Floats, Ints

EVIDENCE = ("overlap", "one-sided", "negation", "opposites", "numbers differ")

_SMALL_JOB = 400  # cells
_SLICE_CELLS = 2_000_000
_SLICE_PAIRS = 50_000


class Aligner:
    def __init__(self, ties: tuple[Array, Array, Array], weights: Floats) -> None:
        self._ties = ties
        self._weights = weights

    def pairs(self, texts: Packed, pairs: Ints) -> Floats:
        """A row of EVIDENCE for each two numbers of texts."""
        evidence = np.empty((len(pairs), len(EVIDENCE)))
        longest = int(np.diff(texts.starts).max(initial=1))

        def fill(part: slice) -> None:
            self._run(texts, pairs[part], longest, evidence[part])

        in_slices(fill, len(pairs), 1 + _SLICE_CELLS // (longest + 20) ** 2)
        return evidence

    def pair(self, texts: Packed) -> tuple[Floats, Array]:
        """For just two texts: the evidence, and the cell of each two words."""
        evidence = np.empty((1, len(EVIDENCE)))
        _, rows, end = texts.starts.tolist()
        grid = self._run(texts, np.array([[0, 1]]), max(rows, end - rows), evidence)
        return evidence[0], grid[:rows, : end - rows]

    def matrix(self, rows: Packed, columns: Packed, take: Callable[[slice, Floats], None]) -> None:
        """Give `take` the evidence for each slice of the rows with all the columns.

        Each two words meet once, however many texts hold them.
        """
        grid = np.empty((len(rows.words), len(columns.words)), np.int16)
        longest = int(max(np.diff(texts.starts).max() for texts in (rows, columns)))
        width = len(columns.starts) - 1

        def fill_grid(part: slice) -> None:
            word_grid(rows.words[part], columns.words, self._ties, self._weights, grid[part])

        def fill(part: slice) -> None:
            evidence = np.empty((part.stop - part.start, width, len(EVIDENCE)))
            best = np.empty((2, longest), np.int16)
            matrix_evidence(rows[:], part.start, columns[:], grid, best, evidence)
            take(part, evidence)

        in_slices(fill_grid, len(grid), 1 + _SLICE_CELLS // (1 + len(columns.words)))
        in_slices(fill, len(rows.starts) - 1, 1 + _SLICE_PAIRS // width)

    def _run(self, texts: Packed, pairs: Ints, longest: int, evidence: Floats) -> Array:
        grid, best = np.empty((longest, longest), np.int16), np.empty((2, longest), np.int16)
        scratch = grid, np.arange(longest, dtype=np.uint32), best
        kernel = pair_evidence.for_job(small=len(pairs) * longest**2 <= _SMALL_JOB)
        kernel(texts[:], pairs, self._ties, self._weights, scratch, (evidence,))
        return grid


def blocks(texts: Sequence[Text], most_words: int) -> Iterator[slice]:
    """Runs of texts with about `most_words` different words, which bounds the size of a grid."""
    start, words = 0, set[object]()
    for end, text in enumerate(texts, 1):
        words.update(text.counts)
        if len(words) >= most_words or end == len(texts):
            yield slice(start, end)
            start, words = end, set()
