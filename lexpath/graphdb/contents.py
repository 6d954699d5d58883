"""Every concept in a database and every relationship between two, as frames."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.schema import node_checksum, relation_of
from lexpath.runtime.progress import progress

PAGE = 5_000
NODE_TYPES: dict[str, Any] = {
    "number": int, "id": "str", "kind": "str", "label": "str", "gloss": "str",
    "gloss_word": bool, "added": bool, "loaded": int,
}  # fmt: skip
EDGE_TYPES = {
    "number": int, "source": int, "target": int, "weight": float, "rank": int, "count": int,
    "added": bool, "ours": bool,
}  # fmt: skip


class Contents(NamedTuple):
    """`number` is Neo4j's own id, and edges name their ends by it. A missing weight is NaN.

    `ours` marks what a load wrote and nobody has changed.
    """

    nodes: pd.DataFrame
    edges: pd.DataFrame


def read_nodes(connection: Connection) -> pd.DataFrame:
    columns = connection.row(cypher(__package__, "all_nodes"))
    nodes = pd.DataFrame({name: columns[name] for name in NODE_TYPES}).astype(NODE_TYPES)
    return nodes.assign(ours=nodes["loaded"] == checksums(nodes))


def checksums(nodes: pd.DataFrame) -> list[int]:
    return list(map(node_checksum, *(nodes[c].tolist() for c in ("id", "kind", "label", "gloss"))))


def read_contents(connection: Connection) -> Contents:
    nodes = read_nodes(connection)
    numbers = nodes["number"].tolist()
    pages = [numbers[start : start + PAGE] for start in range(0, len(numbers), PAGE)]
    frames = [pd.DataFrame(columns=[*EDGE_TYPES, "relation"]).astype(EDGE_TYPES)]
    with (
        progress("Reading the graph from Neo4j", len(pages), announce=len(pages) > 1) as advance,
        ThreadPoolExecutor(2) as pool,  # the server reads one page while we unpack another
    ):
        for found in pool.map(lambda page: _edges_from(connection, page), pages):
            frames += found
            advance(1)
    return Contents(nodes, pd.concat(frames, ignore_index=True).astype({"relation": "str"}))


def _edges_from(connection: Connection, sources: Sequence[int]) -> list[pd.DataFrame]:
    return [
        pd.DataFrame(
            {name: np.array(group[name], kind) for name, kind in EDGE_TYPES.items()}
            | {"relation": relation_of(group["type"])}
        )
        for group in connection.rows(cypher(__package__, "all_edges"), sources=sources)
    ]
