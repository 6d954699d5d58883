"""The edges that a search reads, under one costing. Nodes go by Neo4j's own numbers here, and
costs are whole ticks."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, Protocol

import numpy as np

from lexpath.graph.adjacency import OUT, Graph
from lexpath.graph.manifest import digest
from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.weights import HEAVIEST, LIGHTEST, TICKS
from lexpath.graphdb.schema import usable_weights
from lexpath.queries.stores.gds.state import State

GATES = 2**40  # what a gate's number adds to its node's; project.cypher explains gates
_HUB = 20  # edges. Under a second costing, a node with more has a gate

Edge = tuple[int, int, int, int]
"""A node, the node at the edge's other end, the cost and the relation's code."""


class EdgeReader(Protocol):
    fingerprint: str  # changes with the edges and their costs

    def at(self, nodes: Sequence[int], side: int, most: float = math.inf) -> list[Edge]:
        """The edges that leave these nodes, or for `graph.IN` those that enter them.

        Any that cost more than `most` may be left out.
        """

    def along(self, path: Sequence[int]) -> list[Edge]:
        """At least the edges from each of these nodes to the next."""

    def project(self, name: str) -> None:
        """Give GDS all the edges, as the projection `name`."""


class StoredEdges:
    """The database's relationships, at their `weight`."""

    def __init__(self, state: State) -> None:
        self._state = state
        standard = state.load.manifest.weights.of
        self._standard = {type: standard(name) for type, name in state.relations.items()}
        self._toll = ticks(None, standard("inverse_gloss")) / TICKS
        self._facts = [type for type in state.load.facts if type in state.relations]
        tallies = {type: state.survey.tallies[type] for type in state.relations}
        self._lightest = {t: min(self._standard[t], tallies[t].lightest or 0) for t in tallies}
        self.fingerprint = digest([self._standard, [tally.checksum for tally in tallies.values()]])

    def at(self, nodes: Sequence[int], side: int, most: float = math.inf) -> list[Edge]:
        weight = (most + 1) / TICKS if most < HEAVIEST * TICKS else math.inf
        types = [type for type, lightest in self._lightest.items() if lightest <= weight]
        query = "edges_out" if side == OUT else "edges_in"
        return self._read(query, nodes=nodes, types=types, most=weight) if types else []

    def along(self, path: Sequence[int]) -> list[Edge]:
        return self._read("edges_along", path=path, types=list(self._lightest))

    def project(self, name: str) -> None:
        weights = {"weights": self._standard, "least": LIGHTEST, "most": HEAVIEST, "ticks": TICKS}
        gates = {"toll": self._toll, "gates": GATES}
        unshared = (self._standard.keys() - self._facts) & set(self._state.survey.unshared)
        types = {"types": sorted(self._standard.keys() - unshared), "unshared": sorted(unshared)}
        self._state.ask("project", graph=name, facts=self._facts, **types, **weights, **gates)

    def _read(self, query: str, **parameters: Any) -> list[Edge]:
        edges: list[Edge] = []
        for type, nodes, others, stated in self._state.ask(query, facts=self._facts, **parameters):
            costs = map(ticks, stated, repeat(self._standard[type]))
            code = RELATION_CODES[self._state.relations[type]]
            edges += zip(nodes, others, costs, repeat(code))
        return edges


class RecostedEdges:
    """Edges at a second set of costs, which GDS is given and the database never holds."""

    def __init__(self, state: State, graph: Graph, version: str) -> None:
        self._state = state
        self._graph = graph
        self.fingerprint = digest([state.survey.fingerprint, version])
        numbers = dict(zip(state.survey.ids.tolist(), state.survey.numbers.tolist(), strict=True))
        self._numbers = np.array([numbers[id] for id in state.snapshot.ids.tolist()])
        self._order = np.argsort(self._numbers)

    def at(self, nodes: Sequence[int], side: int, most: float = math.inf) -> list[Edge]:
        places = self._order[np.searchsorted(self._state.survey.numbers, nodes)]
        edges: list[Edge] = []
        for node, place in zip(nodes, places.tolist(), strict=True):
            row = self._graph.row(place, side)
            costs = np.rint(row.weights * TICKS).astype(np.int64)
            columns = (self._numbers[row.targets], costs, row.relations)
            edges += zip(repeat(node), *(column[costs <= most].tolist() for column in columns))
        return edges

    def along(self, path: Sequence[int]) -> list[Edge]:
        return self.at(path[:-1], OUT)

    def project(self, name: str) -> None:
        numbers, (sources, targets, _, weights) = self._numbers, self._graph.edges()
        degrees = np.bincount(sources, minlength=len(numbers))
        # GDS knows only the nodes that have an edge, so those with none get a gate too.
        gated = (degrees > _HUB) | (degrees == 0)
        tolls = np.append(weights, 0)[np.cumsum(degrees) - degrees + degrees // 4]
        waits = gated[sources] & (weights >= tolls[sources])
        self._state.ask(
            "project_costing",
            graph=name,
            sources=np.append(numbers[sources] + GATES * waits, numbers[gated]).tolist(),
            targets=np.append(numbers[targets], numbers[gated] + GATES).tolist(),
            weights=np.append(weights - tolls[sources] * waits, tolls[gated]).tolist(),
        )


def cost_of(path: Iterable[Edge]) -> int:
    return sum(edge[2] for edge in path)


def turned(edge: Edge) -> Edge:
    """The same edge, as seen from its other end."""
    return edge[1], edge[0], edge[2], edge[3]


def cheapest_edges(edges: Iterable[Edge]) -> dict[tuple[int, int], Edge]:
    """By their two ends. Of equals, the first in the table of relations counts."""
    return {edge[:2]: edge for edge in sorted(edges, reverse=True)}


@lru_cache(4_096)
def ticks(stated: float | None, standard: float) -> int:
    """What a relationship costs. None or NaN stands for no weight."""
    return round(float(usable_weights(np.array(stated, float), standard)) * TICKS)
