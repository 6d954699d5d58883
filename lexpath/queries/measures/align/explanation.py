"""The links between two texts' words, read from the grid that gave their score."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.kernels.alignment import NUMBER, STEPS
from lexpath.queries.measures.align.reader import Packed, Text
from lexpath.results import Link
from lexpath.runtime.types import Array


def links(snapshot: Snapshot, a: Text, b: Text, packed: Packed, grid: Array) -> tuple[Link, ...]:
    """The weights sum to 1, and the weighted scores to the overlap. A phrase is one link."""
    names = [
        word.form if word.phrase < 0 else snapshot.node(word.phrase).label
        for word in (*a.counts, *b.counts)
    ]
    words, cut = packed.words[packed.places], len(a.counts)
    weights = words["weight"] * packed.counts
    first, second = slice(cut), slice(cut, None)
    sums: dict[tuple[str | None, str | None, str | None], list[float]] = defaultdict(lambda: [0, 0])
    for own, other, cells in ((first, second, grid), (second, first, grid.T)):
        shares = (weights[own] / (2 * weights[own].sum())).tolist()
        others, matches = names[other], _matches(words[own], words[other], cells)
        for name, share, (partner, score, note) in zip(names[own], shares, matches, strict=True):
            match = None if partner is None else others[partner]
            total = sums[(name, match, note) if own is first else (match, name, note)]
            total[0] += share * score
            total[1] += share
    return tuple(
        Link(left, right, matched / weight, weight, note)
        for (left, right, note), (matched, weight) in sums.items()
    )


def _matches(
    own: Array, other: Array, grid: Array
) -> Iterator[tuple[int | None, float, str | None]]:
    """For each word of one text: its partner in the other, their score, and a note."""
    spare_numbers = np.flatnonzero((other["kind"] == NUMBER) & (grid.max(axis=0) < 2)).tolist()
    columns = (grid.argmax(axis=1), grid.max(axis=1), grid.argmin(axis=1), grid.min(axis=1))
    negated, others_negated = own["negated"].tolist(), other["negated"].tolist()
    rows = zip(own["kind"].tolist(), negated, *(c.tolist() for c in columns), strict=True)
    for kind, is_negated, partner, best, opposite, worst in rows:
        score = (max(best, 0) >> 1) / STEPS
        if -worst > max(best, 0):
            yield opposite, score, "opposites"
        elif score and is_negated != others_negated[partner]:
            yield partner, score, "negated opposite" if best & 1 else "negated"
        elif score:
            yield partner, score, None
        elif kind == NUMBER and spare_numbers:
            yield spare_numbers[0], 0.0, "numbers differ"
            spare_numbers = spare_numbers[1:] or spare_numbers
        else:
            yield None, 0.0, None
