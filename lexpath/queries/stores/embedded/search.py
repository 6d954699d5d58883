"""Runs the kernels on one graph. Nodes are numbers here, and costs are whole units."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from lexpath.graph.adjacency import IN, OUT, Graph
from lexpath.queries.kernels import pairs
from lexpath.queries.kernels.nearest import NO_PARENT, nearest_words
from lexpath.queries.kernels.sweep import LANES, arrive, spread
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Array, Ints

Seeds = tuple[int, ...]
"""The seeds of one term, end to end, as `kernels.pairs` describes them."""

_BUCKETS = 256
_FIRST_EVENTS = 2**16
_SLICE = 48
_FEW_PAIRS = 8
_FEW_WORDS = 200


class Hop(NamedTuple):
    source: int
    relation: int
    target: int
    cost: int


_as_hop = partial(tuple.__new__, Hop)  # `Hop._make`, with no call into Python


class Trail(NamedTuple):
    """A path from one seed to another. Its cost includes theirs."""

    cost: int
    start: int
    hops: list[Hop]
    backward: bool

    @property
    def end(self) -> int:
        return self.hops[-1].target if self.hops else self.start


class Scratch:
    """What one pair search writes to. Searches that run at once each have their own."""

    def __init__(self, graph: Graph, limit: int) -> None:
        kind = np.uint16 if limit < 4_000 else np.uint32  # narrow labels stay in the cache
        top = np.iinfo(kind).max
        # A bucket is narrower than two edges, so that no node is opened before its label is final.
        shift = max(min(2 * limit // _BUCKETS, graph.least_cost).bit_length() - 1, 0)
        self.labels = np.full(pairs.SEARCHES * graph.node_count, top, kind)
        self.buckets = np.zeros(pairs.SEARCHES * ((2 * limit >> shift) + 3), np.uint32)
        self.events = np.empty(pairs.EVENT_SIZE * _FIRST_EVENTS, np.uint32)
        self.state = np.zeros(pairs.STATE_SIZE, np.int64)
        self.state[[pairs.LIMIT, pairs.SHIFT, pairs.TOP, pairs.BASE]] = limit, shift, top, top
        self.steps = np.empty(3 * min(graph.node_count, limit // graph.least_cost + 1) + 1, "i8")

    def grow(self) -> None:
        self.events = np.empty(4 * len(self.events), np.uint32)


class Search:
    """Safe to call from many threads. A cost that is not below `limit` is given as `limit`."""

    def __init__(self, graph: Graph, limit: float) -> None:
        self.graph = graph
        self.limit = math.ceil(round(limit * graph.units_per_weight, 6))
        self._idle: list[Scratch] = []

    def costs(self, terms: Sequence[Seeds], left: Ints, right: Ints) -> Ints:
        seeds = np.fromiter(chain.from_iterable(terms), np.int64)
        starts = np.fromiter(accumulate(map(len, terms), initial=0), np.int64)
        left, right = np.ascontiguousarray(left, np.int64), np.ascontiguousarray(right, np.int64)
        costs = np.empty(len(left), np.int64)
        kernel = pairs.pair_costs.for_job(small=len(costs) <= _FEW_PAIRS)

        def work(part: slice) -> None:
            scratch = self._borrow()
            while not kernel(
                *self._arrays(scratch), seeds, starts, left[part], right[part], costs[part]
            ):
                scratch.grow()
            self._idle.append(scratch)

        in_slices(work, len(costs), _SLICE if len(costs) < 100 * _SLICE else 5 * _SLICE)
        return costs

    def trail(self, a: Seeds, b: Seeds, *, alone: bool = True) -> Trail | None:
        """The cheaper of the two directions. `alone` says that no more searches will follow."""
        seeds, scratch = np.array(a + b, np.int64), self._borrow()
        kernel = pairs.pair_path.for_job(small=alone)
        while True:
            best, end = kernel(
                *self._arrays(scratch), self.graph.relations, seeds, len(a), scratch.steps
            )
            if best != pairs.FULL:
                break
            scratch.grow()
        steps = scratch.steps[:end].tolist()
        self._idle.append(scratch)
        if not steps:
            return None
        hops = map(_as_hop, zip(steps[::3], steps[1::3], steps[3::3], steps[2::3], strict=False))
        return Trail(best >> 1, steps[0], list(hops), bool(best & 1))

    def matrix(self, rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]]) -> Ints:
        """The cost between each set of nodes in `rows` and each in `columns`."""
        outward = self._sweeps(rows, columns, OUT)
        inward = outward.T if rows == columns else self._sweeps(rows, columns, IN)
        return np.asarray(np.minimum(outward, inward))

    def nearest(
        self, seeds: Seeds, allowed: Array, wanted: Array, dead_ends: Array, n: int
    ) -> list[tuple[int, int, Callable[[], Trail]]]:
        """The cost, number and path of the n nearest wanted nodes, and of any that tie."""
        graph = self.graph
        tree, found = nearest_words.for_job(small=n <= _FEW_WORDS)(
            *graph[:3], allowed, np.array(seeds, np.int64), self.limit, wanted, dead_ends, n
        )
        ends = zip(found.tolist(), tree[found, :2].tolist(), strict=True)
        return [(cost, row // 2, partial(_trail_in, tree, place)) for place, (row, cost) in ends]

    def _sweeps(
        self, rows: Sequence[Sequence[int]], columns: Sequence[Sequence[int]], side: int
    ) -> Ints:
        kind = np.uint16 if self.limit < 2**15 else np.uint32
        costs = np.empty((len(rows), len(columns)), kind)
        ends = np.fromiter(chain.from_iterable(columns), np.int64)
        starts = list(accumulate(map(len, columns[:-1]), initial=0))

        graph, last_edges = self.graph, self.graph.cells[self.graph.rows[2 * ends + (side ^ 1)]]
        reach = max(self.limit - int(last_edges.min()), 1)

        def work(part: slice) -> None:
            distances = np.full((graph.node_count, LANES), reach, kind)
            news = np.full(graph.node_count, reach, kind)
            for lane, nodes in enumerate(rows[part]):
                distances[[*nodes], lane] = news[[*nodes]] = 0
            spread(*graph[:2], side, reach, distances, news, np.empty(LANES, kind))
            found = np.full((len(ends), LANES), self.limit, kind)
            arrive(*graph[:2], side, self.limit, distances, ends, found)
            costs[part] = np.minimum.reduceat(found, starts).T[: len(rows[part])]

        in_slices(work, len(rows), LANES)
        return costs

    def _borrow(self) -> Scratch:
        try:
            return self._idle.pop()
        except IndexError:
            return Scratch(self.graph, self.limit)

    def _arrays(self, scratch: Scratch) -> tuple[Array, Array, Array, Array, Array, Array]:
        rows, cells = self.graph[:2]
        return rows, cells, scratch.labels, scratch.buckets, scratch.events, scratch.state


def _trail_in(tree: Array, place: int) -> Trail:
    row, cost, relation, parent = tree[place].tolist()
    backward, distance, hops = row % 2 == IN, cost, []
    while parent != NO_PARENT:
        earlier, before, next_relation, parent = tree[parent].tolist()
        ends = (row // 2, earlier // 2) if backward else (earlier // 2, row // 2)
        hops.append(Hop(ends[0], relation, ends[1], distance - before))
        row, distance, relation = earlier, before, next_relation
    hops = hops if backward else hops[::-1]
    return Trail(cost, hops[0].source, hops, backward)
