"""Runs the kernels on pairs and matrices of texts."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from lexpath.queries.kernels.alignment import FINDING, fill_evidence
from lexpath.queries.kernels.word_matches import fill_cells
from lexpath.queries.measures.align.reader import MOST_WORDS, Packed, Text
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Array, Floats, Ints

EVIDENCE = (
    "overlap", "one-sided", "negation", "opposites", "numbers differ", "symbols differ",
    "roles swapped", "word order",
)  # fmt: skip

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
            evidence[part] = self.align(texts, pairs[part])[0]

        in_slices(fill, len(pairs), 1 + _SLICE_CELLS // (longest + 20) ** 2)
        return evidence

    def align(self, texts: Packed, pairs: Ints) -> tuple[Floats, Array, Array]:
        """The evidence, the findings and the cells, each for one pair after another."""
        bounds = _bounds(texts, pairs[:, 0], pairs[:, 1])
        heights, widths = bounds[:, 1] - bounds[:, 0], bounds[:, 3] - bounds[:, 2]
        sizes, lengths = heights * widths, heights + widths
        blocks = np.column_stack(
            [sizes.cumsum() - sizes, bounds, widths, lengths.cumsum() - lengths]
        )
        cells, findings = np.empty(sizes.sum(), np.int16), np.zeros(lengths.sum(), FINDING)
        fill_cells.for_job(small=len(cells) <= _SMALL_JOB)(
            (texts.words, texts.numbers, texts.numbers), blocks, self._ties, self._weights, cells
        )
        return _weighed(texts.places, findings, blocks, cells), findings, cells

    def matrix(self, texts: Packed, count: int, take: Callable[[slice, Floats], None]) -> None:
        """Give `take` the evidence for each slice of the first `count` texts with all the rest.

        Each two words meet once, however many texts hold them.
        """
        cut, places = texts.starts[count], texts.places.copy()
        rows, places["line"][:cut] = np.unique(texts.numbers[:cut], return_inverse=True)
        columns, places["line"][cut:] = np.unique(texts.numbers[cut:], return_inverse=True)
        cells = np.empty(len(rows) * len(columns), np.int16)
        others = np.arange(count, len(texts.starts) - 1)

        def fill_rows(part: slice) -> None:
            block = np.array([[part.start * len(columns), part.start, part.stop, 0, len(columns)]])
            fill_cells((texts.words, rows, columns), block, self._ties, self._weights, cells)

        def fill(part: slice) -> None:
            own = np.arange(part.start, part.stop)
            blocks = np.zeros((len(own) * len(others), 7), np.int64)
            blocks[:, 1:5] = _bounds(texts, own.repeat(len(others)), np.tile(others, len(own)))
            blocks[:, 5] = len(columns)
            evidence = _weighed(places, np.zeros(2 * MOST_WORDS, FINDING), blocks, cells)
            take(part, evidence.reshape(len(own), len(others), -1))

        in_slices(fill_rows, len(rows), 1 + _SLICE_CELLS // (1 + len(columns)))
        in_slices(fill, count, 1 + _SLICE_PAIRS // len(others))


def _bounds(texts: Packed, a: Ints, b: Ints) -> Ints:
    return np.column_stack([texts.starts[ends] for ends in (a, a + 1, b, b + 1)])


def _weighed(places: Array, findings: Array, blocks: Ints, cells: Array) -> Floats:
    evidence = np.zeros((len(blocks), len(EVIDENCE)))
    small = len(blocks) == 1 and len(cells) <= _SMALL_JOB
    fill_evidence.for_job(small=small)((places, findings, evidence), blocks, cells)
    return evidence


def runs(texts: Sequence[Text], most_words: int) -> Iterator[slice]:
    """Runs of texts with about `most_words` different words, which bounds the number of cells."""
    start, words = 0, set[str]()
    for end, text in enumerate(texts, 1):
        words.update(text.words)
        if len(words) >= most_words or end == len(texts):
            yield slice(start, end)
            start, words = end, set()
