"""Many scores at once, with the cause of each that is missing. These are the JSON of HTTP."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice

import numpy as np

from lexpath import limits
from lexpath.queries.measures import BEST
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.default import AS_TEXTS as AS_TEXTS
from lexpath.queries.measures.word_measure import SPLIT as SPLIT
from lexpath.queries.reasons import reasons_for
from lexpath.results import Provenance
from lexpath.runtime.types import Floats

# A status is one of these, and after a colon the text that it is about.
OK, EMPTY, UNKNOWN = "ok", "empty", "unknown"
UNKNOWN_LISTED = 100
_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, slots=True)
class Scores:
    measure: str
    network: Provenance
    scores: Floats  # NaN, or null, for a pair that is empty or has an unknown word
    unscored: int
    unknown: tuple[str, ...]  # the first few
    statuses: Sequence[str]
    reasons: Sequence[str | None] | None = None  # on request; None for a pair with no score


@dataclass(frozen=True, slots=True)
class Matrix:
    measure: str
    network: Provenance
    rows: Sequence[str]
    columns: Sequence[str]
    scores: Floats
    unknown: tuple[str, ...]


def score_pairs(
    measure: Measure, pairs: Sequence[tuple[str, str]], reasons: bool = False
) -> Scores:
    scores = measure.scores(pairs)
    missing = list(compress(pairs, np.isnan(scores)))
    unknown = first_unknown(measure, chain.from_iterable(missing))
    network, remarks = measure.store.manifest.provenance, pair_statuses(measure, pairs, scores)
    said = _sentences(measure, pairs, scores) if reasons else None
    return Scores(measure.name_for(pairs), network, scores, len(missing), unknown, remarks, said)


def _sentences(
    measure: Measure, pairs: Sequence[tuple[str, str]], scores: Floats
) -> list[str | None]:
    scored = (~np.isnan(scores)).tolist()
    found = iter(reasons_for(measure, list(compress(pairs, scored)), with_facts=False))
    return [next(found).sentence if is_scored else None for is_scored in scored]


def joined(parts: Sequence[Scores]) -> Scores:
    """As if the pairs of all `parts`, of which there must be one, had been scored at once."""
    unknown = tuple(dict.fromkeys(chain.from_iterable(part.unknown for part in parts)))
    return Scores(
        _joined_names(part.measure for part in parts),
        parts[0].network,
        np.concatenate([part.scores for part in parts]),
        sum(part.unscored for part in parts),
        unknown[:UNKNOWN_LISTED],
        list(chain.from_iterable(part.statuses for part in parts)),
        list(chain.from_iterable(part.reasons or () for part in parts)) or None,
    )


def score_matrix(measure: Measure, rows: Sequence[str], columns: Sequence[str]) -> Matrix:
    limits.MATRIX_CELLS.check(len(rows) * len(columns))
    scores, unknown = measure.matrix(rows, columns), first_unknown(measure, [*rows, *columns])
    sides = ([(text, text) for text in side] for side in (rows, columns))
    names = [measure.name_for(side) for side in sides]
    name = BEST if BEST in names else _joined_names(names)
    return Matrix(name, measure.store.manifest.provenance, rows, columns, scores, unknown)


def matrix_rows(measure: Measure, rows: Sequence[str], columns: Sequence[str]) -> Iterator[Floats]:
    """The same scores a row at a time, in bounded memory."""
    limits.MATRIX_CELLS.check(len(rows) * len(columns))
    height = 1 + _BLOCK_CELLS // max(len(columns), 1)
    blocks = (rows[top : top + height] for top in range(0, len(rows), height))
    return chain.from_iterable(measure.matrix(block, columns) for block in blocks)


def _joined_names(names: Iterable[str]) -> str:
    return "+".join(sorted({part for name in names for part in name.split("+")}, reverse=True))


def first_unknown(measure: Measure, texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(islice(filter(str.strip, measure.unknown(texts)), UNKNOWN_LISTED))


def statuses(measure: Measure, texts: Iterable[str]) -> dict[str, str]:
    """The status of each text that is not OK."""
    distinct = list(dict.fromkeys(texts))
    return measure.remarks(distinct) | _failures(measure, distinct)


def pair_statuses(measure: Measure, pairs: Sequence[tuple[str, str]], scores: Floats) -> list[str]:
    missing = np.isnan(scores).tolist()
    failed = _failures(measure, chain.from_iterable(compress(pairs, missing)))
    split = measure.remarks(chain.from_iterable(pairs))
    return [
        failed.get(a) or failed.get(b, UNKNOWN) if is_missing else split.get(a) or split.get(b, OK)
        for (a, b), is_missing in zip(pairs, missing, strict=True)
    ]


def _failures(measure: Measure, texts: Iterable[str]) -> dict[str, str]:
    failed = measure.unknown(texts)
    return {text: f"{UNKNOWN}: {text:.80}" if text.strip() else EMPTY for text in failed}
