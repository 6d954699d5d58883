"""Where a term's paths start and end."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from lexpath.graph.adjacency import IN, OUT, Graph
from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.kernels.pairs import KEEP_OUT
from lexpath.queries.stores.embedded.search import Hop, Seeds, Trail
from lexpath.text.terms import Term

_SENSE = RELATION_CODES["sense"]
UNREACHABLE = 2**29


class Ends(NamedTuple):
    """A pinned term is searched from its synsets, and its words are kept out of the search."""

    words: tuple[int, ...]
    seeds: Seeds
    leaving: Mapping[int, Hop] = MappingProxyType({})  # the sense edge to each pinned synset
    arriving: Mapping[int, Hop] = MappingProxyType({})  # and the one from it


def ends_of(term: Term, snapshot: Snapshot, graph: Graph) -> Ends:
    words = tuple(map(snapshot.known_number, term.words))
    if not term.pins:
        return Ends(words, sum([(word, 0, 0) for word in words], ()))
    pins = {(snapshot.known_number(word), snapshot.known_number(id)) for word, id in term.pins}
    leaving, arriving = (_sense_hops(graph, words, pins, side) for side in (OUT, IN))
    seeds = kept_out(words)
    for synset in sorted(leaving | arriving):
        hops = (leaving.get(synset), arriving.get(synset))
        seeds += (synset, *(hop.cost if hop else UNREACHABLE for hop in hops))
    return Ends(words, seeds, leaving, arriving)


def kept_out(nodes: Iterable[int]) -> Seeds:
    return tuple(cell for node in nodes for cell in (node, KEEP_OUT, KEEP_OUT))


def completed(trail: Trail, source: Ends | None, target: Ends | None) -> list[Hop]:
    """The trail's hops, with the sense edges of pinned ends."""
    first = [source.leaving[trail.start]] if source and source.leaving else []
    last = [target.arriving[trail.end]] if target and target.arriving else []
    return first + trail.hops + last


def _sense_hops(
    graph: Graph, words: Iterable[int], pins: set[tuple[int, int]], side: int
) -> dict[int, Hop]:
    hops: dict[int, Hop] = {}
    for word in words:
        row = graph.row(word, side)
        senses = row.relations == _SENSE
        for synset, weight in zip(row.targets[senses].tolist(), row.weights[senses], strict=True):
            cost = round(weight * graph.units_per_weight)
            if (word, synset) in pins and (synset not in hops or cost < hops[synset].cost):
                source, target = (word, synset) if side == OUT else (synset, word)
                hops[synset] = Hop(source, _SENSE, target, cost)
    return hops
