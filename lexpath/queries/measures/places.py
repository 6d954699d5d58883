"""A synset's place in the hierarchy of hypernyms: its ancestors and its depth."""

from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

Synset = TypeVar("Synset", str, int)  # an id, or a node's number


class Place(NamedTuple, Generic[Synset]):
    hops: dict[Synset, int]  # up to each ancestor and to itself, the nearest first
    depth: int  # the synsets on the shortest way up


def place_of(synset: Synset, hypernyms: Mapping[Synset, Sequence[Synset]]) -> Place[Synset]:
    """Breadth first, so that cycles do no harm."""
    hops, queue = {synset: 0}, [synset]
    for below in queue:
        for above in hypernyms.get(below, ()):
            if above not in hops:
                hops[above] = hops[below] + 1
                queue.append(above)
    to_roots = (count for above, count in hops.items() if not hypernyms.get(above))
    return Place(hops, 1 + next(to_roots, hops[queue[-1]]))  # a cycle may have no root
