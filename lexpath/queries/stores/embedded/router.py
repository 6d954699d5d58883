"""Cheapest paths between terms, on a snapshot."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import islice

import numpy as np

from lexpath.graph.adjacency import Graph
from lexpath.graph.relations import RELATION_NAMES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Allowed, Reached, route_of
from lexpath.graph.weights import Scale
from lexpath.queries.kernels.sweep import LANES
from lexpath.queries.stores.embedded.ends import completed, ends_of
from lexpath.queries.stores.embedded.search import Hop, Search, Trail
from lexpath.queries.stores.embedded.yen import cheapest_paths
from lexpath.results import Route, Step
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.text.terms import Term
from lexpath.text.words import POS

_REMEMBERED = 2**17
_PAIRS_PER_SWEEP = 1_200  # pair searches that take as long as one sweep


class SnapshotRouter:
    def __init__(self, snapshot: Snapshot, graph: Graph, scale: Scale) -> None:
        self._snapshot = snapshot
        self._search = Search(graph, scale.limit)
        self._per_weight = graph.units_per_weight
        self._ends = lru_cache(_REMEMBERED)(lambda term: ends_of(term, snapshot, graph))
        self._wanted = cache(self._words_with)

    def costs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        seeds = [self._ends(term).seeds for term in terms]
        return self._weights(self._search.costs(seeds, left, right))

    def matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        if len(rows) > len(columns):
            return self.matrix(columns, rows).T
        costs: Floats = np.empty((len(rows), len(columns)))
        pairwise = np.ones(costs.shape, bool)
        if costs.size > _PAIRS_PER_SWEEP * 2 * -(-len(rows) // LANES):
            sources, ends = ([self._ends(t).words for t in terms] for terms in (rows, columns))
            costs = self._weights(self._search.matrix(sources, ends))
            # A sweep cannot keep each column's pinned word out of its paths.
            pairwise = np.logical_or.outer(*([bool(t.pins) for t in ts] for ts in (rows, columns)))
        left, right = np.nonzero(pairwise)
        if len(left):
            costs[pairwise] = self.costs([*rows, *columns], left, right + len(rows))
        return costs

    def cheapest(self, a: Term, b: Term) -> Route | None:
        source, target = self._ends(a), self._ends(b)
        trail = self._search.trail(source.seeds, target.seeds)
        if trail is None:
            return None
        ends = (target, source) if trail.backward else (source, target)
        return self._route(completed(trail, *ends))

    def paths(self, source: Term, target: Term, k: int) -> list[Route]:
        found = cheapest_paths(self._search, self._ends(source), self._ends(target))
        return [self._route(path) for path in islice(found, k)]

    def nearest(
        self, term: Term, n: int, pos: str | None, relations: Allowed
    ) -> dict[str, Reached]:
        ends = self._ends(term)
        sides = relations.outward, relations.inward
        allowed = np.array([[name in side for name in RELATION_NAMES] for side in sides])
        dead_ends = self._snapshot.is_word & (not relations.through_words)
        found = self._search.nearest(ends.seeds, allowed, self._wanted(pos), dead_ends, n)

        def route(trace: Callable[[], Trail]) -> Route:
            trail = trace()
            source, target = (None, ends) if trail.backward else (ends, None)
            return self._route(completed(trail, source, target))

        named = sorted((cost, self._snapshot.ids[word], trace) for cost, word, trace in found)
        return {
            id: Reached(round(cost / self._per_weight, 9), partial(route, trace))
            for cost, id, trace in named[:n]
        }

    def _words_with(self, pos: str | None) -> Array:
        bits = 1 << POS.index(pos) if pos else 0
        return np.asarray(self._snapshot.is_word & (self._snapshot.pos_bits & bits == bits))

    def _weights(self, costs: Ints) -> Floats:
        weights = (costs / self._per_weight).round(9)
        weights[costs >= self._search.limit] = np.inf
        return weights

    def _route(self, hops: Iterable[Hop]) -> Route:
        node, per_weight = self._snapshot.node, self._per_weight
        return route_of(
            [
                Step(node(source), RELATION_NAMES[relation], node(target), cost / per_weight)
                for source, relation, target, cost in hops
            ]
        )
