"""Distances from many sources to every node at once, one source in each lane of a vector."""

from lexpath.graph import COST, END, HEADER, NO_RUN
from lexpath.queries.kernels.compiler import Kernel
from lexpath.types import Array

LANES = 64


@Kernel
def sweep(
    rows: Array, cells: Array, side: int, limit: int,
    distances: Array, changed: Array, nearest: Array,
) -> None:  # fmt: skip
    """Bellman and Ford's passes, until no distance falls. Each node pulls from its `side`.

    `distances` has a row of LANES for each node: 0 at a lane's sources, and the limit elsewhere.
    `changed` is 1 at the sources, and then holds the pass in which each node last changed.
    """
    this_pass = last_change = 1
    while last_change >= this_pass - 1:
        for node in range(len(changed)):
            run = rows[2 * node + side]
            while cells[run + COST] < min(limit, NO_RUN):
                pulled = False
                for place in range(run + HEADER, cells[run + END]):
                    other = cells[place]
                    if changed[other] >= max(this_pass - 1, 1):
                        if pulled:
                            for lane in range(LANES):
                                nearest[lane] = min(nearest[lane], distances[other, lane])
                        else:
                            for lane in range(LANES):
                                nearest[lane] = distances[other, lane]
                        pulled = True
                if pulled:
                    cost, fell = cells[run + COST], False
                    for lane in range(LANES):
                        nearest[lane] += cost
                    for lane in range(LANES):
                        fell |= nearest[lane] < distances[node, lane]
                        distances[node, lane] = min(distances[node, lane], nearest[lane])
                    if fell:
                        changed[node] = last_change = this_pass
                run = cells[run + END]
        this_pass += 1
