"""Cheapest paths between terms, on a Neo4j server."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise

import numpy as np

from lexpath.graph.adjacency import IN, OUT
from lexpath.graph.relations import RELATION_CODES, RELATION_NAMES
from lexpath.graph.store import Router, route_of
from lexpath.graph.weights import TICKS, Scale
from lexpath.queries.stores.gds.ball import Ball
from lexpath.queries.stores.gds.links import Link, Links, cheapest_links
from lexpath.queries.stores.gds.nearest import nearest_words
from lexpath.queries.stores.gds.projection import Projection
from lexpath.queries.stores.gds.records import node_of
from lexpath.queries.stores.gds.search import Goal, search
from lexpath.queries.stores.gds.state import State
from lexpath.results import Route, Step
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term

BALL_EDGES = 1_200  # around the target of a lone pair; more would take longer than it saves GDS
BALL_REACH = 0.37  # of the limit; just beyond lie the gloss words, which are hubs
MOST_CELLS = 10_000  # a larger matrix would take longer than reading the whole graph
_BALLS_KEPT = 256

Numbers = dict[str, int]


class GdsRouter:
    def __init__(
        self, state: State, links: Links, name: str, scale: Scale, embedded: Callable[[], Router]
    ) -> None:
        self._state = state
        self._links = links
        self._embedded = embedded
        self._limit = math.ceil(round(scale.limit * TICKS, 6))
        self.projection = Projection(state, links, name)

    def costs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """One search from each term serves all its partners, and need only beat the way back."""
        numbers = self._numbers(terms)
        pairs = list(zip(left.tolist(), right.tolist(), strict=True))
        partners: dict[int, set[int]] = defaultdict(set)
        for source, target in chain(pairs, (pair[::-1] for pair in pairs)):
            partners[source].add(target)
        sources, found = list(partners), dict[tuple[int, int], int]()

        @lru_cache(_BALLS_KEPT)
        def ball(target: int) -> Ball:
            # A ball pays where many searches share it, and not where a search has many targets.
            uses, crowd = len(partners[target]), max(len(partners[s]) for s in partners[target])
            return self._target(terms[target], numbers, BALL_EDGES * min(uses, 16) // crowd**2)

        def work(part: slice) -> None:
            for source in sources[part]:
                targets = list(partners[source])
                goals = [Goal(ball(t), found.get((t, source), self._limit)) for t in targets]
                bounds = [goal.cost for goal in goals]
                start = Ball(self._links, terms[source], numbers, OUT)
                search(self.projection, start, goals)
                for target, goal, bound in zip(targets, goals, bounds, strict=True):
                    if _trespasses(start, goal):
                        exact = self._exact(terms[source], terms[target], numbers, 1, bound)
                        goal.cost = _cost(exact[0]) if exact else bound
                    found[source, target] = goal.cost

        in_slices(work, len(sources), 1)
        self._state.check_not_reloaded()
        costs = np.array([min(found[a, b], found[b, a]) for a, b in pairs], float)
        return np.where(costs < self._limit, (costs / TICKS).round(9), np.inf)

    def matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        if len(rows) * len(columns) > MOST_CELLS:
            return self._embedded().matrix(rows, columns)
        places = {term: place for place, term in enumerate(dict.fromkeys([*rows, *columns]))}
        left, right = np.meshgrid(
            *([places[t] for t in ts] for ts in (rows, columns)), indexing="ij"
        )
        return self.costs(list(places), left.ravel(), right.ravel()).reshape(left.shape)

    def cheapest(self, a: Term, b: Term) -> Route | None:
        numbers = self._numbers([a, b])
        onward = self._one_way(a, b, numbers, self._limit)
        back = self._one_way(b, a, numbers, _cost(onward) if onward else self._limit)
        return self._routes([back or onward])[0] if back or onward else None

    def paths(self, source: Term, target: Term, k: int) -> list[Route]:
        numbers = self._numbers([source, target])
        if k > 1:
            return self._routes(self._exact(source, target, numbers, k, self._limit))
        path = self._one_way(source, target, numbers, self._limit)
        return self._routes([path] if path else [])

    def nearest(
        self, term: Term, n: int, pos: str | None, relations: Collection[str]
    ) -> list[tuple[str, Route]]:
        numbers, codes = self._numbers([term]), [RELATION_CODES[name] for name in relations]
        outward, inward = (Ball(self._links, term, numbers, side, codes) for side in (OUT, IN))
        paths = nearest_words(self._state, outward, inward, n, pos, self._limit)
        return list(zip(paths, self._routes(list(paths.values())), strict=True))

    def _one_way(self, source: Term, target: Term, numbers: Numbers, bound: int) -> list[Link]:
        """The cheapest path that costs less than `bound`, or an empty one."""
        start = Ball(self._links, source, numbers, OUT)
        goal = Goal(self._target(target, numbers, BALL_EDGES, bound), bound)
        search(self.projection, start, [goal])
        if _trespasses(start, goal):
            return next(iter(self._exact(source, target, numbers, 1, bound)), [])
        if not goal.nodes:
            return []
        cheapest = cheapest_links(self._links.along(goal.nodes) if len(goal.nodes) > 1 else [])
        try:
            middle = [cheapest[step] for step in pairwise(goal.nodes)]
        except KeyError:
            raise self._state.changed() from None
        return start.path_to(goal.nodes[0]) + middle + goal.ball.path_to(goal.nodes[-1])

    def _exact(
        self, source: Term, target: Term, numbers: Numbers, k: int, bound: int
    ) -> list[list[Link]]:
        from lexpath.queries.stores.gds.region import cheapest_paths

        balls = Ball(self._links, source, numbers, OUT), Ball(self._links, target, numbers, IN)
        return cheapest_paths(*balls, k, bound)

    def _target(self, term: Term, numbers: Numbers, edges: int, bound: float = math.inf) -> Ball:
        ball, reach = Ball(self._links, term, numbers, IN), min(bound, BALL_REACH * self._limit)
        while len(ball.edges) < edges and ball.radius < reach:
            ball.grow(reach)
        return ball

    def _numbers(self, terms: Iterable[Term]) -> Numbers:
        ids = {id for term in terms for id in chain(term.words, *term.pins)}
        numbers = {row[0]: row[1] for row in self._state.ask("numbers", ids=list(ids))}
        if len(numbers) < len(ids):
            raise self._state.changed()
        return numbers

    def _routes(self, paths: Sequence[Sequence[Link]]) -> list[Route]:
        numbers = {number for path in paths for link in path for number in link[:2]}
        rows = self._state.ask("numbered", numbers=list(numbers))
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


def _cost(path: Sequence[Link]) -> int:
    return sum(link[2] for link in path)


def _trespasses(source: Ball, goal: Goal) -> bool:
    """Whether GDS's path passes through a pinned word, which it cannot be told to avoid."""
    barred = {*source.barred, *goal.ball.barred}
    if not (barred and goal.nodes):
        return False
    rest = [link[0] for link in goal.ball.path_to(goal.nodes[-1])]
    return not barred.isdisjoint(goal.nodes + rest)
