"""Making the local server's database with Neo4j's bulk importer."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from lexpath.loader.neo4j import java
from lexpath.loader.neo4j.rows import Rows
from lexpath.loader.neo4j.server import LocalServer
from lexpath.runtime.progress import progress

SCRATCH = "importing-"
IMPORT = [
    *("database", "import", "full", "neo4j", "--nodes=nodes.csv", "--relationships=edges.csv"),
    *("--id-type=actual", "--max-off-heap-memory=1G", "--multiline-fields=true"),
    *("--legacy-style-quoting=false", "--input-encoding=UTF-8"),
]


def create_database(server: LocalServer, rows: Rows) -> None:
    """Make `server.data`, which appears whole or not at all. Callers hold the server's lock."""
    password = server.choose_password()
    jars = java.fetch_jars()
    for abandoned in server.folder.glob(f"{SCRATCH}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with (
        TemporaryDirectory(prefix=SCRATCH, dir=server.folder) as name,
        progress("Importing the network into Neo4j"),
    ):
        folder = Path(name)
        (folder / "conf").mkdir()
        (folder / "conf" / "neo4j.conf").write_text("db.tx_log.preallocate=false")
        # In a file, the password stays out of the process list. There, "@@" stands for "@".
        escaped = "@" * password.startswith("@") + password
        (folder / "secret").write_text(f"-- {java.quoted(escaped)}", encoding="utf-8")
        _administer(folder, jars, ["dbms", "set-initial-password", "@secret"])
        _write_csv(_node_columns(rows.nodes), folder / "nodes.csv")
        _write_csv(_edge_columns(rows), folder / "edges.csv")
        _administer(folder, jars, IMPORT)
        (folder / "data").rename(server.data)


def _administer(folder: Path, jars: Sequence[Path], command: Sequence[str]) -> None:
    with java.launch(folder, jars, ["org.neo4j.cli.AdminTool", *command]) as process:
        try:
            if process.wait():
                raise java.failure(folder, "Neo4j could not make its database")
        finally:
            process.kill()


def _node_columns(nodes: pd.DataFrame) -> dict[str, object]:
    labels = "Concept;" + nodes["kind"].str.title()
    return {
        ":ID": np.arange(len(nodes)),
        ":LABEL": labels.mask(nodes["gloss_word"], labels + ";GlossWord"),
        "id": nodes["id"],
        "loaded:long": nodes["loaded"],
        "label": nodes["label"],
        "key": nodes["key"],
        "gloss": nodes["gloss"].mask(nodes["gloss"] == ""),
        "added:boolean": _unless_zero(nodes["added"]),
    }


def _edge_columns(rows: Rows) -> dict[str, object]:
    places, edges = pd.Index(rows.nodes["id"]), rows.edges
    return {
        ":START_ID": places.get_indexer(pd.Index(edges["source"])),
        ":END_ID": places.get_indexer(pd.Index(edges["target"])),
        ":TYPE": edges["relation"].str.upper(),
        "weight:double": edges["weight"],
        "loaded:double": edges["weight"],
        "epmi:double": _unless_zero(edges["epmi"]),
        "rank:long": _unless_zero(edges["rank"]),
        "count:long": _unless_zero(edges["count"]),
        "added:boolean": _unless_zero(edges["added"]),
    }


def _unless_zero(column: pd.Series) -> object:
    """An empty cell makes no property."""
    return pa.array(column.to_numpy(), mask=column.to_numpy() == 0)


def _write_csv(columns: dict[str, object], path: Path) -> None:
    with path.open("wb") as file:
        pyarrow.csv.write_csv(pa.table(columns), file)
