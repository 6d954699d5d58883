"""How well `classify` does on texts whose labels are known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lexpath.runtime.types import Array, Floats

_CONFUSIONS = 10
_CUTOFFS = (0.0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)


@dataclass(frozen=True, slots=True)
class Confusion:
    label: Any
    taken_for: Any
    count: int


@dataclass(frozen=True, slots=True)
class Cutoff:
    """What `classify` would keep. Each figure is a share, or None if there is nothing to share."""

    cutoff: float
    is_default: bool
    kept: float | None  # of the texts whose label has examples
    accuracy: float | None  # of those that are kept
    right_kept: float | None  # of the right answers
    others_refused: float | None  # of the texts whose label is not among the examples


def confusions(labels: Sequence[Any], guessed: Sequence[Any]) -> tuple[Confusion, ...]:
    wrong = Counter(pair for pair in zip(labels, guessed, strict=True) if pair[0] != pair[1])
    return tuple(Confusion(*pair, count) for pair, count in wrong.most_common(_CONFUSIONS))


def cutoffs(closeness: Floats, default: float, right: Array, known: Array) -> tuple[Cutoff, ...]:
    def share(hits: Array, among: Array) -> float | None:
        return float(hits[among].mean()) if among.any() else None

    return tuple(
        Cutoff(
            cutoff,
            cutoff == default,
            kept=share(kept := closeness >= cutoff, known),
            accuracy=share(right, kept & known),
            right_kept=share(kept, right),
            others_refused=share(~kept, ~known),
        )
        for cutoff in sorted({*_CUTOFFS, default})
    )
