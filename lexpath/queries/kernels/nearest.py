"""The words nearest to a set of seeds, by Dijkstra's search outward and inward together."""

from heapq import heappop, heappush

import numpy as np

from lexpath.graph.adjacency import COST, END, HEADER
from lexpath.queries.kernels.pairs import KEEP_OUT, SEED_SIZE
from lexpath.runtime.compiler import AllocatingKernel
from lexpath.runtime.types import Array

NO_PARENT = -1
_FOUND = 4  # a node's mark once it counts as found; 1 and 2 say that a side has reached it


@AllocatingKernel
def nearest_words(
    rows: Array, cells: Array, relations: Array, allowed: Array, seeds: Array, limit: int,
    wanted: Array, dead_ends: Array, n: int,
) -> tuple[Array, Array]:  # fmt: skip
    """A tree of paths, and the places in it of the n nearest `wanted` nodes and all that tie.

    Each entry of the tree is (row, distance, relation, the place of the entry before it).
    An event is a whole run of edges, so a hub's costly edges are never read. No path goes on from
    one of the `dead_ends`, unless it is a seed.
    """
    marks = np.zeros(len(wanted), np.uint8)
    tree, found = [(0, 0, 0, 0)], [0][:0]  # numba cannot make an array of an empty tree
    queue = [(limit, 0, 0)]  # the distance at the end of a run, its parent, the run
    for seed in range(0, len(seeds), SEED_SIZE):
        node = seeds[seed]
        marks[node] = _FOUND | (3 if seeds[seed + 1] <= 0 else 0)
        for side in range(2 if seeds[seed + 1] != KEEP_OUT else 0):
            heappush(queue, (seeds[seed + 1 + side], NO_PARENT, 2 * node + side))
    while queue[0][0] < limit:
        distance, parent, run = heappop(queue)
        if parent == NO_PARENT:  # a seed, whose `run` is its row
            marks[run // 2] |= 1 << run % 2
            heappush(queue, (distance + cells[rows[run] + COST], len(tree), rows[run] + 0))
            tree.append((run, distance, 0, parent))
            continue
        side, end = tree[parent][0] % 2, cells[run + END] + 0
        heappush(queue, (tree[parent][1] + cells[end + COST], parent, end))
        for place in range(run + HEADER, end):
            node, row = cells[place], 2 * cells[place] + side
            if allowed[side, relations[place]] and not marks[node] & 1 << side:
                marks[node] |= 1 << side
                if wanted[node] and not marks[node] & _FOUND:
                    marks[node] |= _FOUND
                    found.append(len(tree))
                    limit = distance + 1 if len(found) >= n else limit
                if not dead_ends[node]:
                    heappush(queue, (distance + cells[rows[row] + COST], len(tree), rows[row] + 0))
                tree.append((row, distance, relations[place] + 0, parent))
    return np.array(tree), np.array(found, np.int64)
