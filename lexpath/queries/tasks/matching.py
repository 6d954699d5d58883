"""The best candidates for each query, with reasons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.queries.measures.base import Measure
from lexpath.queries.reasons import summary
from lexpath.queries.tasks.batches import OK, UNKNOWN, first_unknown, statuses
from lexpath.results import Provenance, Relatedness
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats, Ints
from lexpath.text.words import word_id

if TYPE_CHECKING:
    import pandas as pd

NO_MATCH = "no match"
_BLOCK_ROWS, _BLOCK_COLUMNS = 1_000, 10_000


@dataclass(frozen=True, slots=True)
class Match:
    candidate: str
    index: int  # among the candidates, from 0
    score: float
    reason: str  # `explanation` in one line
    explanation: Relatedness


@dataclass(frozen=True, slots=True)
class QueryMatches:
    query: str
    status: str
    matches: tuple[Match, ...]  # by score, then the query's own spelling, then the earliest


@dataclass(frozen=True, slots=True)
class Matches:
    """What `match` gives over HTTP and with --json."""

    measure: str
    network: Provenance
    results: tuple[QueryMatches, ...]
    unknown: tuple[str, ...]  # the first few candidates that can match nothing


def match(measure: Measure, queries: Sequence[str], candidates: Sequence[str], n: int) -> Matches:
    limits.MATCHES_PER_QUERY.check_count(n)
    limits.MATCHES_IN_JSON.check(len(queries) * min(n, len(candidates)))
    results = tuple(each_match(measure, queries, candidates, n))
    unknown = first_unknown(measure, candidates)
    return Matches(measure.name, measure.store.manifest.provenance, results, unknown)


def match_frame(
    measure: Measure, queries: Sequence[str], candidates: Sequence[str], n: int
) -> pd.DataFrame:
    """A row for each match, and one with no candidate for a query that has none."""
    import pandas as pd

    rows: list[tuple[object, ...]] = []
    for at, found in enumerate(each_match(measure, queries, candidates, n)):
        best: list[tuple[object, ...]] = [
            (m.candidate, m.score, k, m.reason, m.index) for k, m in enumerate(found.matches, 1)
        ]
        rows += [(found.query, *cells, at, found.status) for cells in best or [(None,) * 5]]
    types = {
        "query": "str", "candidate": "str", "score": "float64", "rank": "Int64", "reason": "str",
        "candidate_index": "Int64", "query_index": "int64", "status": "str",
    }  # fmt: skip
    frame = pd.DataFrame(rows, columns=list(types)).astype(types)
    frame.attrs = {"measure": measure.name, "network": measure.store.manifest.provenance.id}
    return frame


def each_match(
    measure: Measure, queries: Sequence[str], candidates: Sequence[str], n: int
) -> Iterator[QueryMatches]:
    """The matches of each query in turn. Memory holds one block of scores."""
    limits.MATCHES_PER_QUERY.check_count(n)
    limits.QUERIES.check(len(queries))
    limits.CANDIDATES.check(len(candidates))
    if not candidates:
        raise InputError("There are no candidates to match.")
    for top in range(0, len(queries), _BLOCK_ROWS):
        block = queries[top : top + _BLOCK_ROWS]
        remarks = statuses(measure, block)
        for query, best in zip(block, _best(measure, block, candidates, n), strict=True):
            matches = tuple(_explained(measure, query, candidates[at], at) for at in best.tolist())
            status = remarks.get(query, OK if matches else NO_MATCH)
            if matches and status.startswith(UNKNOWN):  # a candidate has it too
                status = OK
            yield QueryMatches(query, status, matches)


def _explained(measure: Measure, query: str, candidate: str, index: int) -> Match:
    stop_if_abandoned()
    explanation = measure.explain(query, candidate)
    return Match(candidate, index, explanation.score, summary(explanation), explanation)


def _best(measure: Measure, rows: Sequence[str], candidates: Sequence[str], n: int) -> list[Ints]:
    places: list[Ints] = [np.empty(0, int)] * len(rows)
    scores: list[Floats] = [np.empty(0)] * len(rows)
    for left in range(0, len(candidates), _BLOCK_COLUMNS):
        stop_if_abandoned()
        block = measure.matrix(rows, candidates[left : left + _BLOCK_COLUMNS])
        columns = np.arange(left, left + block.shape[1])
        for row, column in np.argwhere(block == 1).tolist():
            block[row, column] += _closeness(rows[row], candidates[left + column])
        for row, new in enumerate(block):
            pool = np.concatenate([scores[row], new])
            kept = _highest(pool, n)
            places[row], scores[row] = np.concatenate([places[row], columns])[kept], pool[kept]
    return places


def _closeness(query: str, candidate: str) -> int:
    """Among those that score 1, such as "saw" and "see", the query's own spelling comes first."""
    return (query == candidate) + (word_id(query) == word_id(candidate))


def _highest(scores: Floats, n: int) -> Ints:
    """The places of the n highest scores above 0, the earlier first among equals."""
    places = np.flatnonzero(scores > 0)
    if len(places) > n:
        above = scores[places]
        places = places[above >= np.partition(above, -n)[-n]]
    return places[np.argsort(-scores[places], kind="stable")[:n]]
