"""A network as two CSV files."""

from pathlib import Path

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import EDGE_KEY
from lexpath.storage.atomic import replacing
from lexpath.tables.writer import write_frame


def export(snapshot: Snapshot, folder: Path, *, exact_cells: bool = False) -> tuple[int, int]:
    """Write nodes.csv and edges.csv, and return how many rows each has."""
    nodes, edges = snapshot.tables()
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / "nodes.csv") as first, replacing(folder / "edges.csv") as second:
        write_frame(first, nodes[["id", "kind", "label", "gloss"]], exact_cells=exact_cells)
        write_frame(second, edges[[*EDGE_KEY, "weight"]], exact_cells=exact_cells)
    return len(nodes), len(edges)
