"""The links between two texts' words, read from the cells and findings that gave their score."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.kernels import alignment as kernel
from lexpath.queries.kernels.word_matches import STEPS
from lexpath.queries.measures.align.reader import Text
from lexpath.queries.measures.align.vocabulary import form_and_phrase
from lexpath.results import Link
from lexpath.runtime.types import Array

_NOTES = {
    kernel.NEGATION: "negated",
    kernel.OPPOSITES: "opposites",
    kernel.NUMBERS: "numbers differ",
    kernel.SYMBOLS: "symbols differ",
    kernel.ROLES: "roles swapped",
    kernel.AGREED: "negated opposite",
}

Ends = tuple[str | None, str | None]


def links(
    snapshot: Snapshot, texts: Sequence[Text], findings: Array, cells: Array
) -> tuple[Link, ...]:
    """The weights sum to 1, and the weighted scores to the overlap. A phrase is one link."""
    names = [[_name(snapshot, word) for word in text.words] for text in texts]
    places = [np.frombuffer(text.places, kernel.PLACE) for text in texts]
    grid = (cells.reshape(len(names[0]), -1) >> 2).tolist()
    other_senses = _in_other_senses(*places)
    for i, j in other_senses:
        grid[i][j] = 0
    partners, noted = findings["partner"].tolist(), findings["note"].tolist()
    for i, row in enumerate(grid):
        if noted[i] == kernel.AGREED:
            row[partners[i]] = max(row[partners[i]], kernel.AGREED_STEPS)
    found = zip(partners, noted, strict=True)
    sums: dict[Ends, list[float]] = defaultdict(lambda: [0, 0])
    notes: dict[Ends, tuple[float, str]] = {}
    for side, rows in enumerate((grid, zip(*grid, strict=True))):
        weights, others = places[side]["weight"].tolist(), names[1 - side]
        whole = 2 * sum(weights)
        for name, weight, row in zip(names[side], weights, rows, strict=True):
            (partner, note), steps, share = next(found), max(row), weight / whole
            match = partner if partner >= 0 and row[partner] == steps else row.index(steps)
            total = sums[_ends(side, name, others[match] if steps else None)]
            total[0] += share * steps / STEPS
            total[1] += share
            if note:
                notes[_ends(side, name, others[partner])] = row[partner] / STEPS, _NOTES[note]
    for i, j in other_senses:
        if (names[0][i], names[1][j]) not in sums:
            notes[names[0][i], names[1][j]] = 0.0, "different senses"
    weighted = {
        pair: Link(*pair, matched / weight, weight, notes[pair][1] if pair in notes else None)
        for pair, (matched, weight) in sums.items()
    }
    # Words that differ may each have a better match elsewhere, which then carries their weight.
    apart = [Link(*pair, s, 0.0, note) for pair, (s, note) in notes.items() if pair not in sums]
    return (*weighted.values(), *apart)


def _ends(side: int, own: str, other: str | None) -> Ends:
    return (other, own) if side else (own, other)


def _name(snapshot: Snapshot, word: str) -> str:
    form, node = form_and_phrase(word)
    return form if node < 0 else snapshot.node(node).label


def _in_other_senses(a: Array, b: Array) -> list[tuple[int, int]]:
    """The places, one in each text, of a noun whose two uses share no sense."""
    is_apart = (a["lemma"][:, None] == b["lemma"]) & (a["senses"][:, None] & b["senses"] == 0)
    return list(zip(*is_apart.nonzero(), strict=True))
