"""Every node and edge of the network in a database, as frames."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pandas as pd
import pyarrow as pa

from lexpath.errors import Unavailable
from lexpath.graph.tables import Tables
from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.schema import NODE, Load, node_checksum, relation_of
from lexpath.runtime.progress import progress

PAGE = 5_000
NODE_TYPES: dict[str, Any] = {
    "number": int, "id": "str", "kind": "str", "label": "str", "gloss": "str", "lemmas": "str",
    "pos": "str", "origin": "str", "gloss_word": bool, "loaded": int,
}  # fmt: skip
EDGE_SCHEMA = pa.schema({
    "number": "int64", "source": "int64", "target": "int64", "relation": "string",
    "weight": "double", "loaded": "double", "rank": "int64", "count": "int64", "epmi": "double",
    "text": "string", "stated": "bool", "origin": "string",
})  # fmt: skip


def read_nodes(connection: Connection, load: Load | None = None) -> pd.DataFrame:
    """`number` is Neo4j's own id. `ours` marks what a load wrote and nobody has changed."""
    query = cypher(__package__, "all_nodes")
    columns = connection.row(load.query(query) if load else query)
    nodes = pd.DataFrame({name: columns[name] for name in NODE_TYPES}).astype(NODE_TYPES)
    faulty = nodes[(nodes["id"] == "") | nodes["id"].duplicated(keep=False)]
    if len(faulty):
        id = faulty["id"].iloc[0]
        raise Unavailable(
            f"Each word and synset needs a text of its own as its id, but Neo4j at "
            f"{connection.uri} has {f'two with the id {id!r}' if id else 'one with none'}. "
            f"See: MATCH (node:{NODE if id else 'Concept'}) "
            f"WHERE id(node) IN {faulty['number'].tolist()[:10]} RETURN node"
        )
    return nodes.assign(ours=nodes["loaded"] == checksums(nodes))


def checksums(nodes: pd.DataFrame) -> list[int]:
    columns = ("id", "kind", "label", "gloss", "lemmas", "pos")
    return list(map(node_checksum, *(nodes[name].tolist() for name in columns)))


def read_contents(connection: Connection, load: Load | None) -> Tables:
    """The nodes as `read_nodes` gives them, and the edges likewise. A missing weight is NaN."""
    nodes = read_nodes(connection, load)
    numbers = nodes["number"].tolist()
    pages = [numbers[start : start + PAGE] for start in range(0, len(numbers), PAGE)]
    batches = []
    with (
        progress("Reading the graph from Neo4j", len(pages), announce=len(pages) > 1) as advance,
        ThreadPoolExecutor(2) as pool,  # the server reads one page while we unpack another
    ):
        for found in pool.map(lambda page: _edges_from(connection, load, page), pages):
            batches += found
            advance(1)
    edges = pa.Table.from_batches(batches, EDGE_SCHEMA).to_pandas()
    edges = edges[edges["target"].isin(nodes["number"])].reset_index(drop=True)
    places = pd.Index(nodes["number"]).get_indexer
    ends = {end: nodes["id"].array.take(places(edges[end])) for end in ("source", "target")}
    return Tables(nodes, edges.assign(**ends, ours=edges["loaded"] == edges["weight"]))


def _edges_from(
    connection: Connection, load: Load | None, sources: Sequence[int]
) -> list[pa.RecordBatch]:
    named = load.relation_of if load else relation_of
    return [
        pa.record_batch(
            dict(group, relation=[named(*group[:2])] * len(group["number"])), EDGE_SCHEMA
        )
        for group in connection.rows(cypher(__package__, "all_edges"), sources=sources)
    ]
