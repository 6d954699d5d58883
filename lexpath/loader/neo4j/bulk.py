"""Making the local server's database with Neo4j's bulk importer."""

import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lexpath.graph.tables import BETWEEN_LEMMAS
from lexpath.loader.neo4j import java
from lexpath.loader.neo4j.rows import NetworkRows, properties_of
from lexpath.loader.neo4j.server import LocalServer
from lexpath.runtime.progress import progress

SCRATCH = "importing-"
IMPORT = [
    *("database", "import", "full", "neo4j", "--nodes=nodes.csv", "--relationships=edges.csv"),
    *("--id-type=actual", "--max-off-heap-memory=1G"),
    *("--legacy-style-quoting=false", "--input-encoding=UTF-8", "--array-delimiter=TAB"),
]
_TYPES = {pa.int64(): "long", pa.float64(): "double", pa.bool_(): "boolean"}


def create_database(server: LocalServer, prepare: Callable[[], NetworkRows]) -> NetworkRows:
    """Make `server.data`, which appears whole or not at all. Callers hold the server's lock."""
    password = server.choose_password()
    jars = java.fetch_jars()
    for abandoned in server.folder.glob(f"{SCRATCH}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with TemporaryDirectory(prefix=SCRATCH, dir=server.folder) as name:
        folder = Path(name)
        (folder / "conf").mkdir()
        (folder / "conf" / "neo4j.conf").write_text("db.tx_log.preallocate=false")
        # In a file, the password stays out of the process list. There, "@@" stands for "@".
        escaped = "@" * password.startswith("@") + password
        (folder / "secret").write_text(f"-- {java.quoted(escaped)}", encoding="utf-8")
        with _administering(folder, jars, ["dbms", "set-initial-password", "@secret"]):
            rows = prepare()
            _write_files(rows, folder)
        # Line breaks in a field keep the importer from reading a file on several threads.
        texts = [
            *(rows.nodes[name] for name in ("id", "label", "gloss", "lemmas")),
            rows.edges["text"],
        ]
        breaks = any(column.str.contains("[\r\n]").any() for column in texts)
        command = [*IMPORT, *["--multiline-fields=true"] * breaks]
        with progress("Importing the network into Neo4j"), _administering(folder, jars, command):
            pass
        (folder / "data").rename(server.data)
    return rows


@contextmanager
def _administering(folder: Path, jars: Sequence[Path], command: Sequence[str]) -> Iterator[None]:
    """Run one of Neo4j's commands beside the block, and then wait for it."""
    with java.launch(folder, jars, ["org.neo4j.cli.AdminTool", *command]) as process:
        try:
            yield
            if process.wait():
                raise java.failure(folder, "Neo4j could not make its database")
        finally:
            process.kill()


def _write_files(rows: NetworkRows, folder: Path) -> None:
    nodes, edges = rows.nodes, rows.edges
    labels = f"Concept{BETWEEN_LEMMAS}" + nodes["kind"].str.title()
    labels = labels.mask(nodes["gloss_word"], labels + f"{BETWEEN_LEMMAS}GlossWord")
    _write_csv(nodes, {":ID": np.arange(len(nodes)), ":LABEL": labels}, folder / "nodes.csv")
    starts, ends = rows.places()
    fields = {":START_ID": starts, ":END_ID": ends, ":TYPE": edges["relation"].str.upper()}
    _write_csv(edges, fields, folder / "edges.csv")


def _write_csv(rows: pd.DataFrame, fields: Mapping[str, object], path: Path) -> None:
    """The importer's own fields, and then each property under its name and type."""
    table = properties_of(rows)
    columns = dict(fields)
    for name, column in zip(table.schema.names, table.columns, strict=True):
        if pa.types.is_list(column.type):
            columns[f"{name}:string[]"] = pc.binary_join(column, BETWEEN_LEMMAS)
        else:
            columns[f"{name}:{_TYPES.get(column.type, 'string')}"] = column
    with path.open("wb") as file:
        pyarrow.csv.write_csv(pa.table(columns), file)
