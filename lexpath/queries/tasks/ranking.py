"""Each query's highest scores, among all candidates or among those on a list."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from lexpath.queries.measures.base import Measure
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats, Ints
from lexpath.text.words import word_id

_BLOCK_COLUMNS = 10_000

Ranking = tuple[Ints, Floats]
"""The places of a query's best candidates and their scores, the best first."""


def listed_pairs(
    rows: Sequence[str], candidates: Sequence[str], lists: Sequence[Sequence[int]]
) -> list[tuple[str, str]]:
    return [(row, candidates[at]) for row, some in zip(rows, lists, strict=True) for at in some]


def best_listed(
    measure: Measure,
    rows: Sequence[str],
    candidates: Sequence[str],
    n: int,
    lists: Sequence[list[int]],
) -> list[Ranking]:
    """Each row's n best among the candidates on its list."""
    scores = measure.scores(pairs := listed_pairs(rows, candidates, lists))
    for at in np.flatnonzero(scores == 1):
        scores[at] += _closeness(*pairs[at])
    parts = np.split(scores, list(accumulate(map(len, lists)))[:-1])
    return [
        (np.array(some, int)[kept := _highest(part, n)], part[kept].clip(max=1))
        for some, part in zip(lists, parts, strict=True)
    ]


def best_of_all(
    measure: Measure, rows: Sequence[str], candidates: Sequence[str], n: int
) -> list[Ranking]:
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
    return [(at, own.clip(max=1)) for at, own in zip(places, scores, strict=True)]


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
