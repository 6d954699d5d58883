"""A network as two CSV files."""

from pathlib import Path

from lexpath.graph.snapshot import EDGE_KEY, Snapshot
from lexpath.storage.atomic import replacing


def export(snapshot: Snapshot, folder: Path) -> tuple[int, int]:
    """Write nodes.csv and edges.csv, and return how many rows each has."""
    import pyarrow as pa
    from pyarrow.csv import write_csv

    nodes, edges = snapshot.tables()
    folder.mkdir(parents=True, exist_ok=True)
    with replacing(folder / "nodes.csv") as first, replacing(folder / "edges.csv") as second:
        for frame, draft in (
            (nodes[["id", "kind", "label", "gloss"]], first),
            (edges[[*EDGE_KEY, "weight"]], second),
        ):
            with draft.open("wb") as file:
                file.write(",".join(frame.columns).encode() + b"\n")
                options = pa.csv.WriteOptions(include_header=False)
                write_csv(pa.Table.from_pandas(frame, preserve_index=False), file, options)
    return len(nodes), len(edges)
