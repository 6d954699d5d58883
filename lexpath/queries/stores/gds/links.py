"""The edges that a search reads, under one costing. Nodes go by Neo4j's own numbers here, and
costs are whole ticks."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Protocol

import numpy as np
from neo4j import Record

from lexpath.graph.adjacency import OUT, Graph
from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.weights import HEAVIEST, LIGHTEST, TICKS
from lexpath.graphdb.schema import relation_of, usable_weights
from lexpath.queries.stores.gds.state import State
from lexpath.runtime.types import Floats, Ints

HUB = 20  # edges. A node with more has a gate in GDS, as project.cypher explains
GATES = 2**40  # what a gate's number adds to its hub's

Link = tuple[int, int, int, int]
"""A node, the node at the edge's other end, the cost and the relation's code."""


class Links(Protocol):
    def at(self, nodes: Sequence[int], side: int, most: float = math.inf) -> list[Link]:
        """The edges that leave these nodes, or for `graph.IN` those that enter them.

        Any that cost more than `most` may be left out.
        """

    def along(self, path: Sequence[int]) -> list[Link]:
        """At least the edges from each of these nodes to the next."""

    def project(self, name: str) -> None:
        """Give GDS all the edges, as the projection `name`."""


class StoredLinks:
    """The database's relationships, at their `weight`."""

    def __init__(self, state: State) -> None:
        self._state = state

    def at(self, nodes: Sequence[int], side: int, most: float = math.inf) -> list[Link]:
        weight = (most + 1) / TICKS if most < HEAVIEST * TICKS else math.inf
        query = "edges_out" if side == OUT else "edges_in"
        return self._links(self._state.ask(query, nodes=nodes, most=weight))

    def along(self, path: Sequence[int]) -> list[Link]:
        return self._links(self._state.ask("edges_along", path=path))

    def project(self, name: str) -> None:
        bounds = {"least": LIGHTEST, "most": HEAVIEST, "ticks": TICKS}
        toll = float(usable_weights(np.nan, self._state.load.manifest.weights.of("inverse_gloss")))
        gates = {"hub": HUB, "toll": toll, "gates": GATES}
        self._state.ask("project", graph=name, weights=self._state.weights, **bounds, **gates)

    def _links(self, groups: Sequence[Record]) -> list[Link]:
        links: list[Link] = []
        for type, nodes, others, stated in groups:
            if standard := self._state.weights.get(type):
                costs = _ticks(usable_weights(np.array(stated), standard))
                links += zip(nodes, others, costs, repeat(RELATION_CODES[relation_of(type)]))
        return links


class CostedLinks:
    """Edges at a second set of costs, which GDS is given and the database never holds."""

    def __init__(self, state: State, graph: Graph, numbers: Ints) -> None:
        self._state = state
        self._graph = graph
        self._numbers = numbers  # Neo4j's number for each node of the graph
        self._order = np.argsort(numbers)

    def at(self, nodes: Sequence[int], side: int, most: float = math.inf) -> list[Link]:
        places = self._order[np.searchsorted(self._numbers, nodes, sorter=self._order)]
        links: list[Link] = []
        for node, place in zip(nodes, places.tolist(), strict=True):
            row = self._graph.row(place, side)
            others = self._numbers[row.targets].tolist()
            links += zip(repeat(node), others, _ticks(row.weights), row.relations.tolist())
        return links

    def along(self, path: Sequence[int]) -> list[Link]:
        return self.at(path[:-1], OUT)

    def project(self, name: str) -> None:
        numbers, (sources, targets, _, weights) = self._numbers, self._graph.edges()
        degrees = np.bincount(sources, minlength=len(numbers))
        # GDS knows only the nodes that have an edge, so those with none get a gate too.
        gated = (degrees > HUB) | (degrees == 0)
        tolls = np.append(weights, 0)[np.cumsum(degrees) - degrees + degrees // 4]
        waits = gated[sources] & (weights >= tolls[sources])
        self._state.ask(
            "project_costing",
            graph=name,
            sources=np.append(numbers[sources] + GATES * waits, numbers[gated]).tolist(),
            targets=np.append(numbers[targets], numbers[gated] + GATES).tolist(),
            weights=np.append(weights - tolls[sources] * waits, tolls[gated]).tolist(),
        )


def turned(link: Link) -> Link:
    """The same edge, as seen from its other end."""
    return link[1], link[0], link[2], link[3]


def cheapest_links(links: Iterable[Link]) -> dict[tuple[int, int], Link]:
    """By their two ends. Of equals, the first in the table of relations counts."""
    return {link[:2]: link for link in sorted(links, key=lambda link: link[2:], reverse=True)}


def _ticks(weights: Floats) -> list[int]:
    return list(np.rint(weights * TICKS).astype(np.int64).tolist())
