"""Several paths as one graph in layers, from the top down. Paths share the nodes that they can."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from lexpath.results import Node, Step


class Arrow(NamedTuple):
    """A step as it is drawn."""

    step: Step
    downward: bool  # whether it points down the page

    @property
    def ends(self) -> tuple[Node, Node]:
        """The upper node and the lower."""
        step = self.step
        return (step.source, step.target) if self.downward else (step.target, step.source)


class DrawnPath(NamedTuple):
    """A path, read from the top."""

    number: int
    arrows: Sequence[Arrow]

    @property
    def nodes(self) -> list[Node]:
        return [self.arrows[0].ends[0], *(arrow.ends[1] for arrow in self.arrows)]


@dataclass(eq=False)
class Slot:
    """Room in a layer for a node, or for an edge that passes through."""

    node: Node | None
    paths: list[int] = field(default_factory=list)  # the numbers of those that pass
    below: dict["Slot", "Edge"] = field(default_factory=dict)
    layer: int = 0

    def reaches(self, other: "Slot") -> bool:
        seen, waiting = {self}, [self]
        while waiting:
            new = waiting.pop().below.keys() - seen
            seen |= new
            waiting += new
        return other in seen


@dataclass(eq=False)
class Edge:
    """All the steps between two places, with the paths that take each."""

    places: list[Slot]
    arrows: dict[Arrow, list[int]] = field(default_factory=dict)

    @property
    def paths(self) -> list[int]:
        return sorted({number for numbers in self.arrows.values() for number in numbers})


def arrows_of(path: Sequence[Step], downward: bool) -> list[Arrow]:
    return [Arrow(step, downward) for step in (path if downward else reversed(path))]


def layered(paths: Sequence[DrawnPath]) -> tuple[list[list[Slot]], list[Edge]]:
    """Each layer's places, and the edges, which have a place in every layer that they span."""
    places = _merged(paths)
    edges = [edge for place in places for edge in place.below.values()]
    while late := [e.places for e in edges if e.places[1].layer <= e.places[0].layer]:
        for upper, lower in late:
            lower.layer = max(lower.layer, upper.layer + 1)
    for edge in edges:
        edge.places[1:1] = passing = list(_passing(edge))
        places += passing
    depth = max(place.layer for place in places) + 1
    return [[place for place in places if place.layer == n] for n in range(depth)], edges


def _merged(paths: Sequence[DrawnPath]) -> list[Slot]:
    places: list[Slot] = []
    for path in paths:
        own: list[Slot] = []
        for node in path.nodes:
            # Two paths may meet two nodes in opposite orders. Then one of them is drawn twice.
            same = (p for p in places if p.node == node and not (own and p.reaches(own[-1])))
            place = next((p for p in same if p not in own), None)
            if place is None:
                places.append(place := Slot(node))
            place.paths.append(path.number)
            if own:
                own[-1].below.setdefault(place, Edge([own[-1], place]))
            own.append(place)
        for (upper, lower), arrow in zip(pairwise(own), path.arrows, strict=True):
            upper.below[lower].arrows.setdefault(arrow, []).append(path.number)
    return places


def _passing(edge: Edge) -> Iterator[Slot]:
    upper, lower = edge.places
    return (Slot(None, edge.paths, layer=n) for n in range(upper.layer + 1, lower.layer))
