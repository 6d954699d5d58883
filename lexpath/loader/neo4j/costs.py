"""A second set of costs, stored as lists from which the guide's query makes a GDS projection."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lexpath.graph.relations import RELATION_NAMES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Costing
from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.contents import read_nodes
from lexpath.loader.neo4j.pull import while_still
from lexpath.runtime.progress import progress

_PART = 50_000  # edges on one node


def store_costs(
    connection: Connection, graph: Callable[[], Snapshot], costing: Costing, toll: float
) -> None:
    """`graph` reads the server's. The costs carry its state, and go unused once that is past."""
    (snapshot, nodes), state = while_still(connection, lambda: (graph(), read_nodes(connection)))
    numbers = nodes.set_index("id")["number"].loc[snapshot.ids.tolist()].to_numpy()
    edges = costing.edges(snapshot)
    parts: list[dict[str, Any]] = []
    for code in np.unique(edges.relations):
        places = np.flatnonzero(edges.relations == code)
        parts += [
            {
                "relation": RELATION_NAMES[code].upper(),
                "sources": numbers[edges.sources[part]].tolist(),
                "targets": numbers[edges.targets[part]].tolist(),
                "costs": edges.weights[part].tolist(),
            }
            for part in np.split(places, range(_PART, len(places), _PART))
        ]
    shared = {
        "state": state,
        "toll": toll,
        "version": costing.version,
        "M": costing.scale.M,
        "K": costing.scale.K,
    }
    with progress(f"Storing the costs of {costing.name}"):
        connection.write(cypher(__package__, "write_costs"), parts=parts, shared=shared)
