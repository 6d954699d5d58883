"""The network as other graph libraries hold it."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array


def scipy_graph(snapshot):
    """Of parallel edges, only the cheapest is kept."""
    edges = pd.DataFrame(snapshot.graph.edges()._asdict()).drop_duplicates(["sources", "targets"])
    ends = edges["sources"], edges["targets"]
    return csr_array((edges["weights"], ends), shape=(len(snapshot),) * 2)


def networkit_costs(snapshot):
    """A function from pairs of node numbers to the cost of each one's cheaper direction."""
    import networkit

    networkit.setNumberOfThreads(1)
    edges = scipy_graph(snapshot).tocoo()
    ends = edges.row.astype(np.uint64), edges.col.astype(np.uint64)
    graph = networkit.GraphFromCoo((edges.data, ends), len(snapshot), weighted=True, directed=True)

    def one_way(search, source, target):
        search.setSource(source)
        search.setTarget(target)
        search.run()
        return search.getDistance()

    def costs(pairs):
        found = []
        # Reusing the search is fastest, but one that has run 255 times gives wrong distances.
        for start in range(0, len(pairs), 50):
            search = networkit.distance.BidirectionalDijkstra(graph, 0, 1)
            for a, b in pairs[start : start + 50]:
                found.append(min(one_way(search, a, b), one_way(search, b, a)))
        return np.array(found)

    return costs
