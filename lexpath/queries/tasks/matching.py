"""The best candidates for each query, with reasons."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.queries.measures import BEST
from lexpath.queries.measures.base import Measure
from lexpath.queries.reasons import explained_each
from lexpath.queries.tasks.batches import EMPTY, OK, UNKNOWN, first_unknown, statuses
from lexpath.queries.tasks.ranking import best_of_all, listed_pairs
from lexpath.results import Provenance, Relatedness
from lexpath.runtime.parallel import in_slices

if TYPE_CHECKING:
    import pandas as pd

    from lexpath.queries.tasks.shortlist import Shortlist

NO_MATCH = "no match"
_BLOCK_ROWS = 1_000
_SLICE = 32  # queries
_ROUNDING = 1e-6  # by which a batch's score may differ from the explained one


@dataclass(frozen=True, slots=True)
class Match:
    candidate: str
    index: int  # among the candidates, from 0
    score: float
    reason: str
    explanation: Relatedness
    columns: dict[str, Any] = field(default_factory=dict)  # the candidate's others, in an index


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


def match(
    measure: Measure,
    queries: Sequence[str],
    candidates: Sequence[str],
    n: int,
    min_score: float = 0.0,
) -> Matches:
    check_json_size(len(queries), len(candidates), n)
    results = tuple(each_match(measure, queries, candidates, n, min_score))
    unknown = first_unknown(measure, candidates)
    return Matches(measure.name, measure.store.manifest.provenance, results, unknown)


def check_candidates(are_given: bool, index: str | None, measure: str | None) -> None:
    if are_given == (index is not None):
        raise InputError("Give either the candidates or the name of an index.")
    if index is not None and measure not in (None, BEST):
        raise InputError(f"An index is matched by `{BEST}`. For {measure!r}, give the candidates.")


def check_json_size(queries: int, candidates: int, n: int) -> None:
    limits.MATCHES_PER_QUERY.check_count(n)
    limits.MATCHES_IN_JSON.check(queries * min(n, candidates))


def match_frame(
    measure: Measure,
    queries: Sequence[str],
    candidates: Sequence[str],
    n: int,
    min_score: float = 0.0,
) -> pd.DataFrame:
    return frame_of(measure, each_match(measure, queries, candidates, n, min_score))


def frame_of(
    measure: Measure, results: Iterable[QueryMatches], columns: Iterable[str] = ()
) -> pd.DataFrame:
    """A row for each match, and one with no candidate for a query that has none."""
    import pandas as pd

    added = list(columns)
    rows: list[tuple[object, ...]] = []
    for at, found in enumerate(results):
        rows += [
            (found.query, m.candidate, m.score, rank, m.reason, m.index, at, found.status,
             *m.columns.values())
            for rank, m in enumerate(found.matches, 1)
        ] or [(found.query, *[None] * 5, at, found.status, *[None] * len(added))]  # fmt: skip
    text, count = pd.StringDtype(na_value=np.nan), pd.Int64Dtype()
    types: dict[str, Any] = {
        "query": text, "candidate": text, "score": float, "rank": count, "reason": text,
        "candidate_index": count, "query_index": int, "status": text,
    }  # fmt: skip
    types |= {f"match_{name}": None for name in added}
    arrays: dict[Any, Callable[..., Any]] = {float: np.array, int: np.array}
    cells = {
        name: arrays.get(kind, pd.array)([row[at] for row in rows], kind)
        for at, (name, kind) in enumerate(types.items())
    }
    frame = pd.DataFrame(cells, copy=False)
    frame.attrs = {"measure": measure.name, "network": measure.store.manifest.provenance.id}
    return frame


def each_match(
    measure: Measure,
    queries: Sequence[str],
    candidates: Sequence[str],
    n: int,
    min_score: float = 0.0,
    shortlist: Shortlist | None = None,
) -> Iterator[QueryMatches]:
    """The matches of each query in turn. Memory holds one block of scores."""
    limits.MATCHES_PER_QUERY.check_count(n)
    limits.QUERIES.check(len(queries))
    limits.CANDIDATES.check(len(candidates))
    check_share(min_score, "The least score")
    if not candidates:
        raise InputError("There are no candidates to match.")
    limits.TEXT_LENGTH.check(max(map(len, queries), default=0))
    if queries and not shortlist and measure.name == BEST:
        from lexpath.queries.tasks.shortlist import shortlist_for

        shortlist = shortlist_for(measure.context, candidates)

    def matched(some: Sequence[str]) -> Iterator[QueryMatches]:
        remarks = statuses(measure, some)
        if shortlist:
            best = shortlist.ranked(some, n, shortlist(some, n))
        else:
            best = best_of_all(measure, some, candidates, n)
        kept = [places[scores >= min_score - _ROUNDING].tolist() for places, scores in best]
        results = explained_each(measure, listed_pairs(some, candidates, kept))
        for query, places in zip(some, kept, strict=True):
            found = zip(places, results, strict=False)
            matches = tuple(
                Match(candidates[at], at, result.score, result.reason, result)
                for at, result in found
                if result.score >= min_score
            )
            status = remarks.get(query, OK) if query.strip() else EMPTY
            is_unscored = status.startswith((UNKNOWN, EMPTY))
            if matches and is_unscored:  # a candidate has it too
                status = OK
            yield QueryMatches(query, status if matches or is_unscored else NO_MATCH, matches)

    def on_all_cores(block: Sequence[str]) -> Iterator[QueryMatches]:
        """One thread can encode while another, which holds the interpreter's lock, explains."""
        done: dict[int, list[QueryMatches]] = {}
        in_slices(lambda at: done.update({at.start: [*matched(block[at])]}), len(block), _SLICE)
        return chain.from_iterable(done[start] for start in sorted(done))

    height = 1 + _BLOCK_ROWS // n if shortlist else _BLOCK_ROWS
    for top in range(0, len(queries), height):
        yield from (on_all_cores if shortlist else matched)(queries[top : top + height])


def check_share(value: float, what: str) -> None:
    if not (isinstance(value, Real) and 0 <= value <= 1):
        raise InputError(f"{what} must be a number from 0 to 1, not {value!r:.40}.")
