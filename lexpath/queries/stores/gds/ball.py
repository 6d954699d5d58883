"""The surroundings of a term, read from the database nearest first."""

import math
from collections.abc import Collection, Mapping
from heapq import nsmallest

from lexpath.graph.adjacency import OUT
from lexpath.graph.relations import RELATION_CODES
from lexpath.queries.stores.gds.links import Link, Links, turned
from lexpath.text.terms import Term

_SENSE = RELATION_CODES["sense"]
_FIRST_ROUND, _LARGEST_ROUND = 48, 4_000  # nodes


class Ball:
    """The costs from a term to the nodes around it, or for `graph.IN` from them to the term.

    A node is open until its edges have been read. Every path that leaves the ball passes an open
    node, and every cost up to `radius` is final.
    """

    def __init__(
        self,
        links: Links,
        term: Term,
        numbers: Mapping[str, int],
        side: int,
        relations: Collection[int] = RELATION_CODES.values(),
    ) -> None:
        self._links = links
        self._side = side
        self._relations = frozenset(relations)
        self._parents: dict[int, Link] = {}
        self._round = _FIRST_ROUND
        self.words = [numbers[word] for word in term.words]
        self.barred = self.words if term.pins else []
        self.costs = dict.fromkeys(self.words, 0)
        self.open = dict(self.costs)
        self.edges: list[Link] = []  # all that have been read
        if term.pins:
            pins = {(numbers[word], numbers[synset], _SENSE) for word, synset in term.pins}
            self.open = {}
            self._relax([e for e in links.at(self.words, side) if (e[0], e[1], e[3]) in pins])

    @property
    def radius(self) -> float:
        return min(self.open.values(), default=math.inf)

    def grow(self, within: float, farthest: float = math.inf) -> None:
        """Read the edges of the nearest open nodes that cost less than `within`, more each time.

        Edges that lead past `farthest` may be lost for good.
        """
        most = farthest - self.radius
        nearest = nsmallest(self._round, self.open, key=self.open.__getitem__)
        nodes = [node for node in nearest if self.open[node] < within]
        if len(nodes) == self._round:
            self._round = min(3 * self._round, _LARGEST_ROUND)
        for node in nodes:
            del self.open[node]
        links = self._links.at(nodes, self._side, most)
        self._relax([link for link in links if link[3] in self._relations])

    def path_to(self, node: int) -> list[Link]:
        """The cheapest known path between the term and `node`, the way that its edges point."""
        links = []
        while link := self._parents.get(node):
            links.append(link)
            node = link[0]
        return links[::-1] if self._side == OUT else list(map(turned, links))

    def _relax(self, links: list[Link]) -> None:
        costs = self.costs
        self.edges += links
        for link in links:
            cost = costs[link[0]] + link[2]
            if cost < costs.get(link[1], math.inf):
                costs[link[1]] = self.open[link[1]] = cost
                self._parents[link[1]] = link
