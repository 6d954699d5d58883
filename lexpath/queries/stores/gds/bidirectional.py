"""The k cheapest paths between two terms, among the edges of the balls around both.

GDS can neither keep a path out of a node nor stop at a cost, which these searches need. They also
find the cheapest path where GDS is missing, or its answer will not do.
"""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import yen

from lexpath.queries.stores.gds.ball import Ball, grow
from lexpath.queries.stores.gds.edges import Edge, cheapest_edges, cost_of, turned
from lexpath.runtime.types import Ints

_SOURCE, _TARGET = -2, -1  # in place of node numbers: before every start, and after every end
_ARRIVED = 2**48  # added to a target word: no path goes on from it, even one that began there
_STEPS = 12  # to the limit. A longer one would read hubs that turn out to be too far


def cheapest_paths(source: Ball, target: Ball, k: int, limit: int) -> list[list[Edge]]:
    """Up to k paths below `limit` that visit no node twice, each as its edges in order."""
    needed, read, paths = limit, 0, list[list[Edge]]()
    while True:
        # Every edge of a path that costs less than this has been read by one ball or the other.
        covered = source.radius + target.radius
        if covered >= needed or len(source.edges) + len(target.edges) > 1.5 * read:
            read = len(source.edges) + len(target.edges)
            paths = _among_edges(source, target, k, min(needed + 1, limit))
            needed = cost_of(paths[-1]) if len(paths) == k else limit
        if covered >= needed:
            return paths
        small, large = sorted((source, target), key=lambda ball: len(ball.edges))
        farthest = needed - large.radius
        grow([small], min(small.radius + limit / _STEPS, farthest), farthest)


def _among_edges(source: Ball, target: Ball, k: int, limit: int) -> list[list[Edge]]:
    usable = _usable(source, target, limit)
    if not usable:
        return []
    ends = [(_SOURCE, word, 1, 0) for word in source.words]
    ends += [(word + _ARRIVED, _TARGET, 1, 0) for word in target.words]
    edges = np.array([*ends, *usable.values()])
    edges[len(ends) :, 1] += _ARRIVED * np.isin(edges[len(ends) :, 1], target.words)
    nodes, places = np.unique(edges[:, :2], return_inverse=True)
    starts, stops = places.astype(np.int32).reshape(-1, 2).T
    graph = csr_array((edges[:, 2].astype(float), (starts, stops)), shape=(len(nodes),) * 2)
    costs, trees = yen(graph, 0, 1, k, return_predecessors=True)
    paths = [
        _traced(tree, nodes) for cost, tree in zip(costs, trees, strict=True) if cost - 2 < limit
    ]
    return [[usable[step] for step in pairwise(path)] for path in paths]


def _usable(source: Ball, target: Ball, limit: int) -> dict[tuple[int, int], Edge]:
    """The cheapest edge from each node to each other that a path below `limit` could take."""
    out, into = source.radius, target.radius
    # Each end's own edges are as its ball has them, since a pin leaves it only some.
    forward = (e for e in source.edges if e[1] not in target.barred)
    backward = (turned(e) for e in target.edges if e[1] not in source.barred)
    edges = [
        edge
        for edge in (*forward, *backward)
        if min(source.costs.get(edge[0], out), out) + edge[2]
        + min(target.costs.get(edge[1], into), into) < limit
        and (edge[1] not in source.words or edge[1] in target.words)
    ]  # fmt: skip
    return cheapest_edges(edges)


def _traced(tree: Ints, nodes: Ints) -> list[int]:
    path = [int(tree[1])]
    while tree[path[-1]] > 0:
        path.append(int(tree[path[-1]]))
    return list((nodes[path[::-1]] % _ARRIVED).tolist())
