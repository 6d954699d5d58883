"""The k cheapest paths between two terms, among the edges of the balls around both.

GDS can neither keep a path out of a node nor stop at a cost, which these searches need.
"""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import yen

from lexpath.queries.stores.gds.ball import Ball
from lexpath.queries.stores.gds.links import Link, cheapest_links, turned
from lexpath.runtime.types import Ints

_SOURCE, _TARGET = -2, -1  # in place of node numbers: before every start, and after every end
_ARRIVED = 2**48  # added to a target word: no path goes on from it, even one that began there


def cheapest_paths(source: Ball, target: Ball, k: int, limit: int) -> list[list[Link]]:
    """Up to k paths below `limit` that visit no node twice, each as its edges in order."""
    while True:
        # Every edge of a path that costs less than this has been read by one ball or the other.
        covered = source.radius + target.radius
        paths = _among_edges(source, target, k, limit)
        needed = sum(link[2] for link in paths[-1]) if len(paths) == k else limit
        if covered >= needed:
            return paths
        read = len(source.edges) + len(target.edges)
        while (
            source.radius + target.radius < needed
            and len(source.edges) + len(target.edges) <= 3 * read
        ):
            small, large = sorted((source, target), key=lambda ball: len(ball.edges))
            small.grow(needed - large.radius)


def _among_edges(source: Ball, target: Ball, k: int, limit: int) -> list[list[Link]]:
    links = _usable(source, target, limit)
    ends = [(_SOURCE, word, 1, 0) for word in source.words]
    ends += [(word + _ARRIVED, _TARGET, 1, 0) for word in target.words]
    edges = np.array([*ends, *links.values()])
    edges[len(ends) :, 1] += _ARRIVED * np.isin(edges[len(ends) :, 1], target.words)
    nodes, places = np.unique(edges[:, :2], return_inverse=True)
    starts, stops = places.astype(np.int32).reshape(-1, 2).T
    graph = csr_array((edges[:, 2].astype(float), (starts, stops)), shape=(len(nodes),) * 2)
    costs, trees = yen(graph, 0, 1, k, return_predecessors=True)
    paths = [
        _traced(tree, nodes) for cost, tree in zip(costs, trees, strict=True) if cost - 2 < limit
    ]
    return [[links[step] for step in pairwise(path)] for path in paths]


def _usable(source: Ball, target: Ball, limit: int) -> dict[tuple[int, int], Link]:
    """The cheapest edge from each node to each other that a path below `limit` could take."""
    out, into = source.radius, target.radius
    # Each end's own edges are as its ball has them, since a pin leaves it only some.
    forward = (e for e in source.edges if e[1] not in target.barred)
    backward = (turned(e) for e in target.edges if e[1] not in source.barred)
    links = [
        link
        for link in (*forward, *backward)
        if min(source.costs.get(link[0], out), out) + link[2]
        + min(target.costs.get(link[1], into), into) < limit
        and (link[1] not in source.words or link[1] in target.words)
    ]  # fmt: skip
    return cheapest_links(links)


def _traced(tree: Ints, nodes: Ints) -> list[int]:
    path = [int(tree[1])]
    while tree[path[-1]] > 0:
        path.append(int(tree[path[-1]]))
    return list((nodes[path[::-1]] % _ARRIVED).tolist())
