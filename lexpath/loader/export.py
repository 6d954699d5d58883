"""A network as two CSV files."""

from itertools import chain
from pathlib import Path

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import EDGE_KEY
from lexpath.storage.atomic import replacing
from lexpath.tables.writer import write_csv


def export(snapshot: Snapshot, folder: Path, *, exact_cells: bool = False) -> tuple[int, int]:
    """Write nodes.csv and edges.csv, and return how many rows each has."""
    nodes, edges = snapshot.tables()
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / "nodes.csv") as first, replacing(folder / "edges.csv") as second:
        for frame, names, draft in (
            (nodes, ["id", "kind", "label", "gloss"], first),
            (edges, [*EDGE_KEY, "weight"], second),
        ):
            rows = zip(*(frame[name].astype(object).fillna("") for name in names), strict=True)
            with draft.open("wb") as file:
                write_csv(file, chain([names], rows), exact_cells=exact_cells)
    return len(nodes), len(edges)
