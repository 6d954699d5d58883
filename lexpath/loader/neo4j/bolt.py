"""Loading any server over Bolt, by writing only what it lacks."""

import json
import secrets
from collections.abc import Callable
from typing import Any

import pandas as pd

from lexpath.errors import Unavailable
from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.contents import read_contents, read_nodes
from lexpath.graphdb.schema import FORMAT, Load, last_load, state_of
from lexpath.loader.neo4j.changes import Changes, changes_between, numbered
from lexpath.loader.neo4j.rows import Rows
from lexpath.runtime.progress import progress

BATCH = 25_000
NODE_COLUMNS = ["id", "kind", "label", "gloss", "key", "gloss_word", "added", "loaded"]
EDGE_COLUMNS = ["weight", "rank", "count", "epmi", "added"]


def load(connection: Connection, rows: Rows) -> int:
    """Make the database hold the network. Returns how many nodes and relationships changed."""
    earlier = last_load(connection)
    _create_indexes(connection)
    state = state_of(connection)
    changes = changes_between(read_contents(connection), rows)
    if not changes.size and earlier == Load(rows.manifest, rows.totals, finished=True):
        return 0
    undisturbed = state == state_of(connection) and (earlier is None or earlier.finished)
    writer = Writer(connection, rows)
    if not undisturbed:  # another load was writing, and has now been stopped
        changes = changes_between(read_contents(connection), rows)
    with progress("Loading Neo4j", changes.size) as advance:
        writer.apply(changes, advance)
    writer.finish()
    return changes.size


def adopt_import(connection: Connection, rows: Rows) -> None:
    """Finish the load of a database that the bulk importer has just made from these rows."""
    _create_indexes(connection)
    Writer(connection, rows).finish()


def _create_indexes(connection: Connection) -> None:
    for statement in cypher(__package__, "indexes").split(";"):
        connection.write(statement)


class Writer:
    """Marks the database as being loaded, so that it is not served, until `finish`.

    Each write checks that the mark is still its own, so of two loads only the later goes on.
    """

    def __init__(self, connection: Connection, rows: Rows) -> None:
        self._connection = connection
        self._token = secrets.token_hex(8)
        words = rows.nodes[(rows.nodes["kind"] == "word") & ~rows.nodes["added"]]
        holder = words[words["id"] == words["id"].max()]
        connection.write(
            cypher(__package__, "begin"),
            holder=holder[["id", "label", "key", "loaded"]].to_dict("records")[0],
            loader=self._token,
            format=FORMAT,
            manifest=json.dumps(rows.manifest.to_dict()),
            totals=rows.totals,
        )

    def apply(self, changes: Changes, advance: Callable[[float], None]) -> None:
        def write(name: str, frame: pd.DataFrame, columns: list[str], **fixed: str) -> None:
            for start in range(0, len(frame), BATCH):
                batch = frame[columns].iloc[start : start + BATCH]
                self._write(name, **{c: batch[c].tolist() for c in columns}, **fixed)
                advance(len(batch))

        write("write_nodes", changes.written_nodes, NODE_COLUMNS)
        new_edges = numbered(changes.new_edges, read_nodes(self._connection))
        for relation, edges in new_edges.sort_values("source").groupby("relation"):
            columns = ["source", "target", *EDGE_COLUMNS]
            write("create_edges", edges, columns, type=str(relation).upper())
        write("update_edges", changes.changed_edges, ["number", *EDGE_COLUMNS])
        write("delete_edges", changes.dropped_edges, ["number"])
        write("delete_nodes", changes.dropped_nodes, ["number"])

    def finish(self) -> None:
        self._write("finish")

    def _write(self, name: str, **parameters: Any) -> None:
        guard, write = cypher(__package__, "guard"), cypher(__package__, name)
        query = f"{guard} CALL (holder) {{ {write} }} RETURN 1"
        if not self._connection.write(query, loader=self._token, **parameters):
            raise Unavailable(f"Another load of Neo4j at {self._connection.uri} has taken over.")
