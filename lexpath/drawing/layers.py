"""Several paths as one graph in layers, from the top down. Paths share the nodes that they can."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from lexpath.results import Node, Step


class Hop(NamedTuple):
    step: Step
    downward: bool  # whether its arrow points down the page

    @property
    def ends(self) -> tuple[Node, Node]:
        """The upper node and the lower."""
        step = self.step
        return (step.source, step.target) if self.downward else (step.target, step.source)


class Strand(NamedTuple):
    """A path, read from the top."""

    number: int
    hops: Sequence[Hop]

    @property
    def nodes(self) -> list[Node]:
        return [self.hops[0].ends[0], *(hop.ends[1] for hop in self.hops)]


@dataclass(eq=False)
class Place:
    """Room in a layer for a node, or for an edge that passes through."""

    node: Node | None
    strands: list[int] = field(default_factory=list)
    below: dict["Place", "Edge"] = field(default_factory=dict)
    layer: int = 0

    def reaches(self, other: "Place") -> bool:
        seen, waiting = {self}, [self]
        while waiting:
            new = waiting.pop().below.keys() - seen
            seen |= new
            waiting += new
        return other in seen


@dataclass(eq=False)
class Edge:
    """All the steps between two places, with the strands that take each."""

    places: list[Place]
    hops: dict[Hop, list[int]] = field(default_factory=dict)

    @property
    def strands(self) -> list[int]:
        return sorted({number for numbers in self.hops.values() for number in numbers})


def hops_of(path: Sequence[Step], downward: bool) -> list[Hop]:
    return [Hop(step, downward) for step in (path if downward else reversed(path))]


def layered(strands: Sequence[Strand]) -> tuple[list[list[Place]], list[Edge]]:
    """Each layer's places, and the edges, which have a place in every layer that they span."""
    places = _merged(strands)
    edges = [edge for place in places for edge in place.below.values()]
    while late := [e.places for e in edges if e.places[1].layer <= e.places[0].layer]:
        for upper, lower in late:
            lower.layer = max(lower.layer, upper.layer + 1)
    for edge in edges:
        edge.places[1:1] = passing = list(_passing(edge))
        places += passing
    depth = max(place.layer for place in places) + 1
    return [[place for place in places if place.layer == n] for n in range(depth)], edges


def _merged(strands: Sequence[Strand]) -> list[Place]:
    places: list[Place] = []
    for strand in strands:
        own: list[Place] = []
        for node in strand.nodes:
            # Two paths may meet two nodes in opposite orders. Then one of them is drawn twice.
            same = (p for p in places if p.node == node and not (own and p.reaches(own[-1])))
            place = next((p for p in same if p not in own), None)
            if place is None:
                places.append(place := Place(node))
            place.strands.append(strand.number)
            if own:
                own[-1].below.setdefault(place, Edge([own[-1], place]))
            own.append(place)
        for (upper, lower), hop in zip(pairwise(own), strand.hops, strict=True):
            upper.below[lower].hops.setdefault(hop, []).append(strand.number)
    return places


def _passing(edge: Edge) -> Iterator[Place]:
    upper, lower = edge.places
    return (Place(None, edge.strands, layer=n) for n in range(upper.layer + 1, lower.layer))
