"""The surroundings of a term, read from the database nearest first."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from heapq import nsmallest

from lexpath.graph.adjacency import OUT
from lexpath.graph.relations import RELATION_CODES
from lexpath.queries.stores.gds.edges import Edge, EdgeReader, turned
from lexpath.text.terms import Term

_SENSE = RELATION_CODES["sense"]
_FIRST_ROUND, _LARGEST_ROUND = 48, 4_000  # nodes


class Ball:
    """The costs from a term to the nodes around it, or for `graph.IN` from them to the term.

    A node is open until its edges have been read. Every cost below `radius` is final, and a path
    from outside passes an open node, or is further than the ball was told to look. A dead end is
    reached, but never opened.
    """

    def __init__(
        self,
        reader: EdgeReader,
        term: Term,
        numbers: Mapping[str, int],
        side: int,
        relations: Collection[int] = RELATION_CODES.values(),
        is_dead_end: Callable[[int], object] | None = None,
    ) -> None:
        self.reader, self.side = reader, side
        self._relations, self._is_dead_end = frozenset(relations), is_dead_end
        self._parents: dict[int, Edge] = {}
        self._round, self._farthest = _FIRST_ROUND, math.inf
        self.words = [numbers[word] for word in term.words]
        self.barred = self.words if term.pins else []
        self.costs = dict.fromkeys(self.words, 0)
        self.open = dict(self.costs)
        self.edges: list[Edge] = []  # all that have been read
        self.radius: float = 0
        if term.pins:
            pins = {(numbers[word], numbers[synset], _SENSE) for word, synset in term.pins}
            self.open = {}
            self._relax([e for e in reader.at(self.words, side) if (e[0], e[1], e[3]) in pins])

    def path_to(self, node: int) -> list[Edge]:
        """The cheapest known path between the term and `node`, the way that its edges point."""
        edges = []
        while edge := self._parents.get(node):
            edges.append(edge)
            node = edge[0]
        return edges[::-1] if self.side == OUT else list(map(turned, edges))

    def _close(self, within: float) -> set[int]:
        """Take out the nearest open nodes that cost less than `within`, more each time."""
        near = [(cost, node) for node, cost in self.open.items() if cost < within]
        nodes = {node for _, node in nsmallest(self._round, near)}
        if len(nodes) == self._round:
            self._round = min(3 * self._round, _LARGEST_ROUND)
        for node in nodes:
            del self.open[node]
        return nodes

    def _relax(self, edges: list[Edge]) -> None:
        costs, parents = self.costs, self._parents
        self.edges += edges
        # In order, so that ties fall the same way however the server ordered its rows.
        for edge in sorted(edges):
            cost = costs[edge[0]] + edge[2]
            if cost < costs.get(edge[1], math.inf):
                costs[edge[1]], parents[edge[1]] = cost, edge
                if not (self._is_dead_end and self._is_dead_end(edge[1])):
                    self.open[edge[1]] = cost
        self.radius = min(min(self.open.values(), default=math.inf), self._farthest)


def grow(balls: Sequence[Ball], within: float, farthest: float = math.inf) -> None:
    """Read, in one query, the edges of the nearest open nodes that cost less than `within`.

    The balls face the same way. Edges that lead past `farthest` may be lost for good.
    """
    most = farthest - min(ball.radius for ball in balls)
    closed = [ball._close(within) for ball in balls]
    edges = balls[0].reader.at(list(set().union(*closed)), balls[0].side, most)
    for ball, nodes in zip(balls, closed, strict=True):
        ball._farthest = min(ball._farthest, farthest)
        ball._relax([edge for edge in edges if edge[0] in nodes and edge[3] in ball._relations])
