"""A synset's place in the hierarchy of hypernyms: its ancestors and its depth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

Synset = TypeVar("Synset", str, int)  # an id, or a node's number


class Place(NamedTuple, Generic[Synset]):
    hops: dict[Synset, int]  # up to each ancestor and to itself, the nearest first
    depth: int  # the synsets on the shortest way up


def hops_up(
    synsets: Iterable[Synset], parents: Callable[[Synset], Iterable[Synset] | None]
) -> dict[Synset, int]:
    """The fewest hops to these synsets and all above. Breadth first, so that cycles do no harm."""
    hops = dict.fromkeys(synsets, 0)
    queue = list(hops)
    for below in queue:
        for above in parents(below) or ():
            if above not in hops:
                hops[above] = hops[below] + 1
                queue.append(above)
    return hops


def place_of(synset: Synset, hypernyms: Mapping[Synset, Sequence[Synset]]) -> Place[Synset]:
    hops = hops_up([synset], hypernyms.get)
    to_roots = (count for above, count in hops.items() if not hypernyms.get(above))
    return Place(hops, 1 + next(to_roots, max(hops.values())))  # a cycle may have no root
