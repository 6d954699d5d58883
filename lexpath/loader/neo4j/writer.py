"""The writes of a load. From `begin` to `finish` the database is marked, and is not served."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from lexpath.errors import Unavailable
from lexpath.graph.tables import Tables
from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.contents import read_nodes
from lexpath.graphdb.schema import Load
from lexpath.loader.neo4j.changes import Changes
from lexpath.loader.neo4j.ledger import packed
from lexpath.loader.neo4j.rows import EDGE_PROPERTIES, NODE_PROPERTIES, properties_of
from lexpath.runtime.progress import progress

BATCH = 10_000  # rows, whose nodes are locked against other programs until they are written


class BatchWriter:
    """Each write checks that the mark is still its own, so of two loads only the later goes on."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._token = secrets.token_hex(8)

    def begin(self, earlier: Load | None, manifest: Mapping[str, Any], ledger: Tables) -> bool:
        """Whether no other load has written since `earlier`. If one has, nothing is changed."""
        serial = earlier.serial if earlier else ""
        query = cypher(__package__, "begin") + cypher(__package__, "write_ledger")
        given = {"serial": serial, "manifest": manifest, "ledger": packed(ledger)}
        return bool(self._connection.write(query, loader=self._token, **given))

    def apply(self, nodes: Changes, edges: Changes, description: str) -> int:
        """Returns how many nodes and relationships it deleted."""
        with progress(description, nodes.size + edges.size) as advance:
            self._batches("create_nodes", nodes.new, advance)
            self._batches("update_nodes", nodes.changed, advance)
            if len(edges.new):
                numbers = read_nodes(self._connection).set_index("id")["number"]
                ends = {
                    end: numbers.reindex(edges.new[end], fill_value=-1).to_numpy()
                    for end in ("source", "target")
                }
                for name, new in edges.new.assign(**ends).sort_values("source").groupby("relation"):
                    self._batches("create_edges", new, advance, type=str(name).upper())
            self._batches("update_edges", edges.changed, advance)
            return (
                self.write("release_taken_over")
                + self._batches("delete_edges", edges.dropped, advance, names=EDGE_PROPERTIES)
                + self._batches("delete_nodes", nodes.dropped, advance, names=NODE_PROPERTIES)
            )

    def finish(self, ledger: Tables | None = None) -> None:
        if ledger:
            self.write("write_ledger", ledger=packed(ledger))
        self.write("finish")

    def write(self, name: str, **parameters: Any) -> int:
        """Run a query that returns a count."""
        guard, write = cypher(__package__, "guard"), cypher(__package__, name)
        query = f"{guard} CALL (holder) {{ {write} }} RETURN done"
        for (done,) in self._connection.write(query, loader=self._token, **parameters):
            return int(done)
        raise Unavailable(f"Another load of Neo4j at {self._connection.uri} has taken over.")

    def _batches(
        self, name: str, rows: pd.DataFrame, advance: Callable[[float], None], **fixed: Any
    ) -> int:
        """Each batch is given as lists: its `properties`, and each column that the query names."""
        query, done = cypher(__package__, name), 0
        for start in range(0, len(rows), BATCH):
            batch = rows.iloc[start : start + BATCH]
            wanted = [column for column in map(str, batch) if f"${column}[" in query]
            given: dict[str, Any] = {column: batch[column].tolist() for column in wanted}
            if "$properties" in query:
                table = properties_of(batch)
                absent = [
                    name for name in table.schema.names if table[name].null_count == len(table)
                ]
                given["properties"] = table.drop_columns(absent).to_pylist()
                given["absent"] = dict.fromkeys(absent)
            done += self.write(name, **given, **fixed)
            advance(len(batch))
        return done
