"""Distances from many sources to every node at once, one source in each lane of a vector."""

from lexpath.graph.adjacency import COST, END, HEADER
from lexpath.runtime.compiler import Kernel
from lexpath.runtime.types import Array

LANES = 64
_WAVES = 16


@Kernel
def spread(
    rows: Array, cells: Array, side: int, reach: int, distances: Array, news: Array, offer: Array
) -> None:
    """Lower `distances` along edges until none below `reach` can fall.

    They start as 0 at each lane's sources and `reach` elsewhere. A node's `news` is the least
    distance that it has yet to pass on. Near news goes first, so most edges are read about twice.
    """
    horizon, waiting = 0, True
    while waiting:
        horizon, waiting = horizon + reach // _WAVES + 1, False
        for node in range(len(news)):
            least = news[node]
            waiting |= least < reach
            if least >= reach or least > horizon:
                continue
            news[node] = reach
            run = rows[2 * node + side]
            while least + cells[run + COST] < reach:
                cost = cells[run + COST]
                for lane in range(LANES):
                    offer[lane] = distances[node, lane] + cost
                for place in range(run + HEADER, cells[run + END]):
                    other = cells[place]
                    lowest = earlier = news[other]
                    for lane in range(LANES):
                        held, offered = distances[other, lane], offer[lane]
                        lowest = min(lowest, offered if offered < held else earlier)
                        distances[other, lane] = min(held, offered)
                    news[other] = lowest
                run = cells[run + END]


@Kernel
def arrive(
    rows: Array, cells: Array, side: int, limit: int, distances: Array, ends: Array, costs: Array
) -> None:
    """Lower each end's row of `costs` by one last edge, which `spread` may then leave out."""
    for i in range(len(ends)):
        run = rows[2 * ends[i] + (side ^ 1)]
        while cells[run + COST] < limit:
            cost = cells[run + COST]
            for place in range(run + HEADER, cells[run + END]):
                other = cells[place]
                for lane in range(LANES):
                    costs[i, lane] = min(costs[i, lane], distances[other, lane] + cost)
            run = cells[run + END]
