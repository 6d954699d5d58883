"""Edges laid out for the search kernels."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from lexpath.graph.weights import TICKS
from lexpath.runtime.types import Array, Floats, Ints

OUT, IN = 0, 1
COST, ONWARD, END, HEADER = 0, 1, 2, 3  # the cells that head a run, and how many they are
NO_RUN = 2**30  # in place of a cost: the row ends here
NO_RELATION = 255


class Edges(NamedTuple):
    """Edges between node numbers. A relation is its code in `relations.RELATION_CODES`."""

    sources: Ints
    targets: Ints
    relations: Ints
    weights: Floats


class Graph(NamedTuple):
    """Each node's edges, cheapest first, in runs of equal cost.

    Row 2 * node + OUT has the edges that leave a node, and row 2 * node + IN those that enter it.
    A run is its COST, the least cost ONWARD from its neighbours, the place of its END, and then
    the neighbours. All of a row lies together, since a search mostly waits for memory.

    Costs are whole multiples of a unit, which keeps them small and their sums exact.
    """

    rows: Array  # where each row starts in `cells`, and where the last ends
    cells: Array
    relations: Array  # beside `cells`; NO_RELATION where a cell is no neighbour
    units: Array  # the ticks in a unit, and the least cost

    @property
    def node_count(self) -> int:
        return len(self.rows) // 2

    @property
    def units_per_weight(self) -> float:
        return TICKS / int(self.units[0])

    @property
    def least_cost(self) -> int:
        return int(self.units[1])

    def row(self, node: int, side: int = OUT) -> Edges:
        """One node's edges. `targets` holds their other ends, whichever way they point."""
        places, weights = self._neighbours(self._span(node, side))
        targets = self.cells[places].astype(np.int32)
        return Edges(np.full(len(places), node), targets, self.relations[places], weights)

    def linked(self, node: int, side: int, wanted: Array) -> Array:
        """The other ends of a node's edges whose relation is `wanted`, a flag for every byte."""
        span = self._span(node, side)
        return self.cells[span].compress(wanted.take(self.relations[span]))

    def weights(self, node: int, relation: int) -> dict[int, float]:
        """Of a node's edges of one relation, by target. Runs that have none are passed over."""
        cells, relations, run = self.cells.data, self.relations.data, self.rows.item(2 * node + OUT)
        weights = {}
        while cells[run + COST] != NO_RUN:
            span = slice(run + HEADER, cells[run + END])
            if relation in (codes := relations[span].tobytes()):
                for target in compress(cells[span], map(relation.__eq__, codes)):
                    weights[target] = cells[run + COST] / self.units_per_weight
            run = span.stop
        return weights

    def edges(self) -> Edges:
        """Every edge, by source and then weight."""
        places, weights = self._neighbours(slice(0, None))
        rows = np.repeat(np.arange(len(self.rows) - 1, dtype=np.int32), np.diff(self.rows))[places]
        out = rows % 2 == OUT
        places = places[out]
        targets = self.cells[places].astype(np.int32)
        return Edges(rows[out] // 2, targets, self.relations[places], weights[out])

    def _span(self, node: int, side: int) -> slice:
        return slice(self.rows.item(2 * node + side), self.rows.item(2 * node + side + 1))

    def _neighbours(self, span: slice) -> tuple[Ints, Floats]:
        places = span.start + np.flatnonzero(self.relations[span] != NO_RELATION)
        is_first = self.relations[places - 1] == NO_RELATION
        weights = self.cells[places[is_first] - HEADER + COST] / self.units_per_weight
        return places, weights[is_first.cumsum() - 1]


def edge_keys(sources: Ints, targets: Ints, relations: Ints | int) -> Array:
    """One number for each edge, to sort or find it by."""
    return sources.astype(np.int64) << 35 | targets.astype(np.int64) << 8 | relations


def make_graph(node_count: int, edges: Edges) -> Graph:
    ticks = np.maximum(np.rint(edges.weights * TICKS), 1).astype(np.int32)
    unit = int(np.gcd.reduce(ticks)) or 1
    edge_rows, keys = _in_rows(node_count, edges, ticks // unit)
    neighbours, relations = (keys >> 8 & 2**27 - 1).astype(np.int32), keys.astype(np.uint8)

    starts_run = np.diff(edge_rows, prepend=-1) | np.diff(keys >> 35, prepend=0)
    firsts = np.flatnonzero(starts_run)
    sizes = np.diff(firsts, append=len(keys))
    run_rows, costs = edge_rows[firsts], keys[firsts] >> 35
    # Before a run come the earlier edges, the earlier headers, and a NO_RUN for each earlier row.
    heads = firsts + HEADER * np.arange(len(firsts)) + run_rows
    row_sizes = np.bincount(run_rows, sizes + HEADER, 2 * node_count).astype(np.int64) + 1
    rows = np.append(0, np.cumsum(row_sizes)).astype(np.uint32)
    places = np.arange(len(keys)) + np.repeat(heads + HEADER - firsts, sizes)
    cells = np.full(rows[-1], NO_RUN, np.uint32)
    cells[places] = neighbours
    cells[heads + COST] = costs
    cells[heads + END] = heads + HEADER + sizes
    onward = cells[rows[:-1]][2 * neighbours + edge_rows % 2]
    cells[heads + ONWARD] = np.minimum.reduceat(onward, firsts)
    cell_relations = np.full(len(cells), NO_RELATION, np.uint8)
    cell_relations[places] = relations
    return Graph(rows, cells, cell_relations, np.array([unit, costs.min(initial=NO_RUN)]))


def _in_rows(node_count: int, edges: Edges, costs: Ints) -> tuple[Ints, Array]:
    """Each edge from both ends, in order: its row, and `edge_keys` of cost, neighbour and relation.

    A sparse matrix sorts these five times as fast as `lexsort` does.
    """
    from scipy.sparse import csr_array

    rows = np.append(2 * edges.sources + OUT, 2 * edges.targets + IN)
    ends = edges.targets, edges.sources
    keys = np.concatenate([edge_keys(costs, others, edges.relations) for others in ends])
    matrix = csr_array((np.ones(len(keys), bool), (rows, keys)), shape=(2 * node_count, 2**62))
    matrix.sort_indices()
    return np.repeat(np.arange(2 * node_count), np.diff(matrix.indptr)), matrix.indices
