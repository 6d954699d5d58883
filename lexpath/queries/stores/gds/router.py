"""Cheapest paths between terms, on a Neo4j server."""

import logging
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise

import numpy as np

from lexpath.graph.adjacency import IN, OUT
from lexpath.graph.relations import RELATION_CODES, RELATION_NAMES
from lexpath.graph.store import Allowed, Reached, Router, route_of
from lexpath.graph.weights import TICKS, Scale
from lexpath.graphdb.schema import node_of
from lexpath.queries.stores.gds.ball import Ball, grow
from lexpath.queries.stores.gds.dijkstra import Target, search
from lexpath.queries.stores.gds.edges import Edge, EdgeReader, cheapest_edges, cost_of
from lexpath.queries.stores.gds.nearest import nearest_words
from lexpath.queries.stores.gds.projection import Projection
from lexpath.queries.stores.gds.state import State
from lexpath.results import Route, Step
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term

BALL_EDGES = 400  # around the target of a lone pair; more would take longer than it saves GDS
SHARED_BALL_EDGES = 1_000
BALL_REACH = 0.37  # of the limit; just beyond lie the gloss words, which are hubs
MOST_CELLS = 10_000  # a larger matrix would take longer than copying the whole graph
MOST_PAIRS_WITHOUT_GDS = 200  # likewise

log = logging.getLogger(__name__)


class Neo4jRouter:
    """`on_copy` gives the same router on the store's snapshot."""

    def __init__(
        self,
        state: State,
        reader: EdgeReader,
        name: str,
        scale: Scale,
        on_copy: Callable[[], Router],
    ) -> None:
        self._state = state
        self._reader = reader
        self._on_copy = on_copy
        self._limit = math.ceil(round(scale.limit * TICKS, 6))
        self._projection = Projection(state, reader, name)

    def costs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """One search from each term serves all its partners, and need only beat the way back."""
        if not self._state.survey.has_gds:
            is_large = len(left) > MOST_PAIRS_WITHOUT_GDS
            how = "on a copy of its graph" if is_large else "from Cypher reads"
            log.warning("This Neo4j has no GDS, so scoring %s.", how)
            if is_large:
                return self._on_copy().costs(terms, left, right)
        pairs = list(zip(left.tolist(), right.tolist(), strict=True))
        partners: dict[int, set[int]] = defaultdict(set)
        for a, b in chain(pairs, (pair[::-1] for pair in pairs)):
            partners[a].add(b)
        sources, found = list(partners), dict[tuple[int, int], int]()

        @lru_cache(256)
        def ball(end: int) -> Ball:
            # A ball pays where many searches share it, and not where a search has many targets.
            uses, crowd = len(partners[end]), max(len(partners[s]) for s in partners[end])
            edges = min(BALL_EDGES * uses, SHARED_BALL_EDGES) if uses >= crowd else 1
            return self._grown([terms[end]], edges)[0]

        def work(part: slice) -> None:
            for a in sources[part]:
                bounds = {b: found.get((b, a), self._limit) for b in partners[a]}
                targets = {b: Target(ball(b), bound) for b, bound in bounds.items()}
                start = self._ball(terms[a], OUT)
                searched = self._search(start, list(targets.values()))
                for b, target in targets.items():
                    if not searched or target.passes_a_pinned_word(start):
                        paths = self._by_cypher(terms[a], terms[b], 1, bounds[b])
                        target.cost = cost_of(paths[0]) if paths else bounds[b]
                    found[a, b] = target.cost

        in_slices(work, len(sources), 1)
        self._state.check_not_reloaded()
        costs = np.array([min(found[a, b], found[b, a]) for a, b in pairs], float)
        return np.where(costs < self._limit, (costs / TICKS).round(9), np.inf)

    def matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        if len(rows) * len(columns) > MOST_CELLS:
            return self._on_copy().matrix(rows, columns)
        places = {term: place for place, term in enumerate(dict.fromkeys([*rows, *columns]))}
        left, right = np.meshgrid(
            *([places[t] for t in ts] for ts in (rows, columns)), indexing="ij"
        )
        return self.costs(list(places), left.ravel(), right.ravel()).reshape(left.shape)

    def cheapest(self, a: Term, b: Term) -> Route | None:
        return next(iter(self._routes(self._cheapest_of([(a, b), (b, a)]))), None)

    def paths(self, source: Term, target: Term, k: int) -> list[Route]:
        if k > 1:
            return self._routes(self._by_cypher(source, target, k, self._limit))
        return self._routes(self._cheapest_of([(source, target)]))

    def nearest(
        self, term: Term, n: int, pos: str | None, relations: Allowed
    ) -> dict[str, Reached]:
        def wanted_among(numbers: Collection[int]) -> dict[int, str]:
            words = {number: id for number in numbers if (id := self._state.survey.word(number))}
            if not pos:
                return words
            found = self._state.parts_of_speech(list(words.values()))
            return {number: id for number, id in words.items() if pos in found.get(id, "")}

        outward = self._ball(term, OUT, relations.outward, relations.through_words)
        inward = self._ball(term, IN, relations.inward, relations.through_words)
        paths = nearest_words((outward, inward), wanted_among, n, self._limit)
        routes = zip(paths, self._routes(list(paths.values())), strict=True)  # in one query
        return {word: Reached(route.cost, partial(route_of, route.path)) for word, route in routes}

    def _cheapest_of(self, ways: Sequence[tuple[Term, Term]]) -> list[list[Edge]]:
        """The one cheapest path along any of these ways, the earlier on a tie, or none."""
        best, bound = None, self._limit
        balls = self._grown([end for _, end in ways], BALL_EDGES)
        for (source, _), ball in zip(ways, balls, strict=True):
            start, target = self._ball(source, OUT), Target(ball, bound)
            if not self._search(start, [target]) or target.passes_a_pinned_word(start):
                break
            if target.nodes:
                best, bound = (start, target), target.cost
        else:
            if best is None:
                return []
            if cost_of(path := self._traced(*best)) == bound:
                return [path]  # or else a busy database's edit has not reached GDS yet
        paths: list[list[Edge]] = []
        for way in ways:
            paths = self._by_cypher(*way, 1, cost_of(paths[0]) if paths else self._limit) or paths
        return paths

    def _search(self, start: Ball, targets: Sequence[Target]) -> bool:
        return self._state.survey.has_gds and search(self._projection, start, targets)

    def _traced(self, start: Ball, target: Target) -> list[Edge]:
        """The relationships along GDS's path that are still there."""
        nodes = target.nodes
        edges = cheapest_edges(self._reader.along(nodes) if len(nodes) > 1 else [])
        middle = [edges[step] for step in pairwise(nodes) if step in edges]
        if len(middle) < len(nodes) - 1:
            return []
        return start.path_to(nodes[0]) + middle + target.ball.path_to(nodes[-1])

    def _by_cypher(self, source: Term, target: Term, k: int, bound: int) -> list[list[Edge]]:
        from lexpath.queries.stores.gds.bidirectional import cheapest_paths

        return cheapest_paths(self._ball(source, OUT), self._ball(target, IN), k, bound)

    def _grown(self, terms: Iterable[Term], edges: int) -> list[Ball]:
        """For GDS to aim at, a ball of about so many edges into each term."""
        balls = [self._ball(term, IN) for term in terms]
        reach = BALL_REACH * self._limit * self._state.survey.has_gds
        while small := [ball for ball in balls if len(ball.edges) < edges and ball.radius < reach]:
            grow(small, reach)
        return balls

    def _ball(
        self,
        term: Term,
        side: int,
        relations: Iterable[str] = RELATION_NAMES,
        through_words: bool = True,
    ) -> Ball:
        numbers = {}
        for id in chain(term.words, *term.pins):
            if (number := self._state.survey.number(id)) is None:
                raise self._state.changed()
            numbers[id] = number
        codes = [RELATION_CODES[name] for name in relations if name in RELATION_CODES]
        is_dead_end = None if through_words else self._state.survey.word
        return Ball(self._reader, term, numbers, side, codes, is_dead_end)

    def _routes(self, paths: Sequence[Sequence[Edge]]) -> list[Route]:
        numbers = {number for path in paths for edge in path for number in edge[:2]}
        rows = self._state.ask("numbered", numbers=list(numbers)) if numbers else []
        self._state.check_not_reloaded()
        if len(rows) < len(numbers):
            raise self._state.changed()
        nodes = {number: node_of(node) for number, node in rows}
        return [
            route_of(
                [
                    Step(nodes[source], RELATION_NAMES[relation], nodes[target], cost / TICKS)
                    for source, target, cost, relation in path
                ]
            )
            for path in paths
        ]
