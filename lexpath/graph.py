"""Edges laid out for the search kernels."""

from typing import NamedTuple

import numpy as np

from lexpath.types import Array, Floats, Ints
from lexpath.weights import TICKS

OUT, IN = 0, 1


class Edges(NamedTuple):
    """Edges between node numbers. A relation is its code in `relations.RELATION_CODES`."""

    sources: Ints
    targets: Ints
    relations: Ints
    weights: Floats


class Graph(NamedTuple):
    """Each node's edges, cheapest first, in runs of equal cost.

    Row 2 * node + OUT has the edges that leave a node, and row 2 * node + IN those that enter it.
    Costs are whole multiples of `unit` ticks, which keeps them small and their sums exact.
    """

    row_runs: Array  # the runs of row r are row_runs[r] up to row_runs[r + 1]
    run_edges: Array  # likewise, the edges of each run
    run_costs: Array
    neighbours: Array  # for each edge, the node at its other end
    relations: Array
    unit: Array  # one number

    @property
    def node_count(self) -> int:
        return len(self.row_runs) // 2

    @property
    def units_per_weight(self) -> float:
        return TICKS / int(self.unit[0])

    def row(self, node: int, side: int = OUT) -> Edges:
        """One node's edges. `targets` holds their other ends, whichever way they point."""
        first, last = self.row_runs[2 * node + side : 2 * node + side + 2]
        bounds = self.run_edges[first : last + 1]
        span = slice(bounds[0], bounds[-1])
        weights = np.repeat(self.run_costs[first:last], np.diff(bounds)) / self.units_per_weight
        sources = np.full(len(weights), node)
        return Edges(sources, self.neighbours[span], self.relations[span], weights)

    def edges(self) -> Edges:
        """Every edge, by source and then weight."""
        degrees = np.diff(self.run_edges[self.row_runs])
        rows = np.repeat(np.arange(len(degrees), dtype=np.int32), degrees)
        out = rows % 2 == OUT
        costs = np.repeat(self.run_costs, np.diff(self.run_edges))[out]
        targets = self.neighbours[out].astype(np.int32)
        return Edges(rows[out] // 2, targets, self.relations[out], costs / self.units_per_weight)


def make_graph(node_count: int, edges: Edges) -> Graph:
    ticks = np.maximum(np.rint(edges.weights * TICKS), 1).astype(np.int32)
    unit = int(np.gcd.reduce(ticks)) or 1
    rows = np.concatenate([2 * edges.sources + OUT, 2 * edges.targets + IN])
    neighbours = np.concatenate([edges.targets, edges.sources]).astype(np.uint32)
    relations = np.tile(edges.relations.astype(np.uint8), 2)
    runs = rows.astype(np.int64) << 32 | np.tile(ticks // unit, 2)
    order = np.lexsort((neighbours.astype(np.int64) << 8 | relations, runs))
    runs = runs[order]
    starts = np.flatnonzero(np.diff(runs, prepend=-1))
    return Graph(
        row_runs=np.searchsorted(runs[starts] >> 32, np.arange(2 * node_count + 1)).astype("u4"),
        run_edges=np.append(starts, len(runs)).astype(np.uint32),
        run_costs=(runs[starts] & 0xFFFFFFFF).astype(np.int32),
        neighbours=neighbours[order],
        relations=relations[order],
        unit=np.array([unit]),
    )
