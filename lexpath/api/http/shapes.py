"""Arrays and frames as HTTP returns them and `--json` prints them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lexpath.results import Provenance
from lexpath.types import Floats

if TYPE_CHECKING:
    import pandas as pd

    from lexpath.api.network import Network


@dataclass(frozen=True, slots=True)
class Scores:
    """A score for each pair, in order. `unknown` counts the nulls, where a word is unknown."""

    scores: list[float | None]
    unknown: int
    measure: str
    network: Provenance

    @classmethod
    def of(cls, net: Network, scores: Floats, measure: str) -> Self:
        return cls(*_with_unknown(scores), measure, net.provenance)


@dataclass(frozen=True, slots=True)
class Matrix:
    """`scores[i][j]` is for `rows[i]` and `columns[j]`. `unknown` counts the nulls."""

    rows: list[str]
    columns: list[str]
    scores: list[list[float | None]]
    unknown: int
    measure: str
    network: Provenance

    @classmethod
    def of(cls, net: Network, frame: pd.DataFrame) -> Self:
        labels = frame.index.tolist(), frame.columns.tolist()
        scores = _with_unknown(frame.to_numpy())
        return cls(*labels, *scores, frame.attrs["measure"], net.provenance)


@dataclass(frozen=True, slots=True)
class Matches:
    """The best candidates of each query, in the order of the queries."""

    matches: list[dict[str, Any]]
    measure: str
    network: Provenance

    @classmethod
    def of(cls, net: Network, frame: pd.DataFrame) -> Self:
        rows: Any = frame.astype(object).where(frame.notna(), None).to_dict("records")
        return cls(rows, frame.attrs["measure"], net.provenance)


def _with_unknown(scores: Floats) -> tuple[Any, int]:
    """The encoder writes an array as lists, many times faster than it would real ones."""
    return np.ascontiguousarray(scores, float), int(np.isnan(scores).sum())
