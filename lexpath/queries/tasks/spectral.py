"""Spectral clustering: Ward's tree over the diffusion map of a graph of nearest neighbours."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, ward
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.sparse.linalg import eigsh

from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats, Ints

_NEIGHBOURS, _STEPS = 16, 4
_FEWEST_FOR_A_GRAPH = 100  # rows, and 10 for each group. With fewer, Ward takes them as they are
_TRIED = (*range(2, 30), *range(30, 60, 3), *range(60, 151, 10))  # numbers of groups


def spectral_groups(rows: Floats, n: int | None) -> Ints:
    """The group of each unit row. With no `n`, the number of groups has the best silhouette."""
    if len(rows) < 3 or n == 1:
        return np.arange(len(rows)) % (n or 1)
    cosines = rows @ rows.T
    most = n or min(max(2, len(rows) // 2), _TRIED[-1])
    groups = n or min(most, len(rows) // 10)
    has_graph = len(rows) >= max(_FEWEST_FOR_A_GRAPH, 10 * groups)
    tree = ward(_diffusion_map(cosines, groups) if has_graph else rows)
    stop_if_abandoned()
    tree[:, 2] = np.arange(1, len(tree) + 1)  # with no ties, a cut gives just the number asked for
    if n:
        return np.asarray(fcluster(tree, len(rows) - n, "distance"))
    from sklearn.metrics import silhouette_score

    distances = np.maximum(1 - cosines, 0)
    np.fill_diagonal(distances, 0)
    cuts = [fcluster(tree, len(rows) - count, "distance") for count in _TRIED if count <= most]
    fits = [silhouette_score(distances, cut, metric="precomputed") for cut in cuts]
    return np.asarray(cuts[np.argmax(fits)])


def _diffusion_map(cosines: Floats, groups: int) -> Floats:
    size, count = len(cosines), min(_NEIGHBOURS, int(len(cosines) ** 0.5))
    nearest = np.concatenate([np.argpartition(-row, count)[:count] for row in cosines])
    graph = csr_array((np.ones(size * count), nearest, count * np.arange(size + 1)), (size, size))
    graph = graph + graph.T
    scale = graph.sum(axis=1) ** -0.5
    walk, dimensions = graph * scale[:, None] * scale, groups + max(groups // 2, 5)
    if size <= 1_000:
        values, vectors = eigh(walk.toarray(), subset_by_index=(size - dimensions, size - 1))
    else:
        start = np.random.default_rng(0).random(size)
        values, vectors = eigsh(walk, dimensions, which="LA", v0=start, tol=1e-4)
    return unit(vectors * values.clip(0) ** _STEPS)
