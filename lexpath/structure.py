"""The results of asking about the hierarchy of hypernyms."""

from dataclasses import dataclass

from lexpath.results import Node, Provenance


@dataclass(frozen=True, slots=True)
class Depth:
    """Where one sense of a word stands in the hierarchy."""

    word: str
    depth: int  # the synsets on the shortest way up, so 1 for a root
    chain: tuple[Node, ...]  # those synsets, from the sense to its root


@dataclass(frozen=True, slots=True)
class Depths:
    word: str
    senses: tuple[Depth, ...]
    network: Provenance


@dataclass(frozen=True, slots=True)
class Structure:
    """The Semantic Structural Information of a gloss word `a` about an associate `b`."""

    a: Depth
    b: Depth
    ancestor: Node | None  # the nearest that they share
    local_depth: int
    hypernyms: int
    gssi: float
    lssi: float
    ssi: float
    network: Provenance
