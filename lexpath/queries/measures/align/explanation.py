"""The links between two texts' words, read from the cells and findings that gave their score."""

from collections import defaultdict
from collections.abc import Sequence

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
    snapshot: Snapshot, texts: Sequence[Text], places: Array, findings: Array, cells: Array
) -> tuple[Link, ...]:
    """The weights sum to 1, and the weighted scores to the overlap. A phrase is one link."""
    names = [
        [form if node < 0 else snapshot.node(node).label for form, node in words]
        for words in (map(form_and_phrase, text.words) for text in texts)
    ]
    grid, cut = cells.reshape(len(names[0]), -1) >> 2, len(names[0])
    a, b, weights = places[:cut, None], places[cut:], places["weight"]
    other_sense = (a["lemma"] == b["lemma"]) & (a["senses"] & b["senses"] == 0)
    grid[other_sense] = 0
    sums: dict[Ends, list[float]] = defaultdict(lambda: [0, 0])
    notes: dict[Ends, tuple[float, str]] = {}
    for side, (rows, own) in enumerate(((grid, weights[:cut]), (grid.T, weights[cut:]))):

        def ends(at: int, match: int | None, side: int = side) -> Ends:
            pair = names[side][at], None if match is None else names[1 - side][match]
            return (pair[1], pair[0]) if side else pair

        found = findings[side][["partner", "note"]].tolist()[: len(rows)]
        shares, bests = (own / (2 * own.sum())).tolist(), rows.argmax(axis=1).tolist()
        for at, ((partner, note), share, best) in enumerate(zip(found, shares, bests, strict=True)):
            steps = int(rows[at, best])
            match = partner if partner >= 0 and rows[at, partner] == steps else best
            total = sums[ends(at, match if steps else None)]
            total[0] += share * steps / STEPS
            total[1] += share
            if note:
                notes[ends(at, partner)] = int(rows[at, partner]) / STEPS, _NOTES[note]
    for i, j in zip(*other_sense.nonzero(), strict=True):
        if (names[0][i], names[1][j]) not in sums:
            notes[names[0][i], names[1][j]] = 0.0, "different senses"
    weighted = {
        pair: Link(*pair, matched / weight, weight, notes[pair][1] if pair in notes else None)
        for pair, (matched, weight) in sums.items()
    }
    # Words that differ may each have a better match elsewhere, which then carries their weight.
    others = [Link(*pair, s, 0.0, note) for pair, (s, note) in notes.items() if pair not in sums]
    return (*weighted.values(), *others)
