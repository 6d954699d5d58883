"""Yen's k cheapest paths that visit no node twice, each found by the pair search."""

from collections.abc import Iterator
from heapq import heappop, heappush

import numpy as np

from lexpath.queries.stores.embedded.ends import UNREACHABLE, Ends, completed, kept_out
from lexpath.queries.stores.embedded.search import Hop, Search

Path = tuple[Hop, ...]


def cheapest_paths(search: Search, source: Ends, target: Ends) -> Iterator[Path]:
    """Paths in order of cost. Two that differ only in the relations they name count as one."""
    taken: dict[tuple[int, ...], set[int]] = {}  # the nodes that have followed each root
    candidates: list[tuple[int, Path]] = []

    def branch(root: Path, spur: int) -> None:
        nodes = (*(hop.source for hop in root), spur)
        if path := _branch(search, source, target, root, spur, taken.setdefault(nodes, set())):
            heappush(candidates, (sum(hop.cost for hop in path), path))

    for word in source.words:
        branch((), word)
    while candidates:
        _, path = heappop(candidates)
        yield path
        for length, hop in enumerate(path):
            followers = taken.setdefault(tuple(h.source for h in path[: length + 1]), set())
            if hop.target not in followers:  # before here, the path follows an earlier one
                followers.add(hop.target)
                branch(path[:length], hop.source)


def _branch(
    search: Search, source: Ends, target: Ends, root: Path, spur: int, taken: set[int]
) -> Path | None:
    """The cheapest path that follows `root` to `spur` and then goes to a node not yet taken."""
    graph, so_far = search.graph, sum(hop.cost for hop in root)
    row = graph.row(spur)
    costs = np.rint(row.weights * graph.units_per_weight).astype(np.int64)
    usable = ~np.isin(row.targets, list(taken))
    if source.leaving and not root:
        pinned = [hop for hop in source.leaving.values() if hop.source == spur]
        usable &= [
            Hop(spur, *edge) in pinned
            for edge in zip(row.relations, row.targets, costs, strict=True)
        ]
    seeds = np.column_stack([row.targets, so_far + costs, np.full(len(costs), UNREACHABLE)])
    barred = kept_out([*source.words, *(hop.source for hop in root), spur])
    paths = []
    if trail := search.trail((*barred, *seeds[usable].ravel().tolist()), target.seeds, alone=False):
        at = int(np.argmax(usable & (row.targets == trail.start)))
        first = Hop(spur, int(row.relations[at]), trail.start, int(costs[at]))
        paths.append((trail.cost, (*root, first, *completed(trail, None, target))))
    last = target.arriving.get(spur)
    if last and last.target not in taken and so_far + last.cost < search.limit:
        paths.append((so_far + last.cost, (*root, last)))
    return min(paths)[1] if paths else None
