"""lexpath export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, say
from lexpath.api.cli.table_options import ExactCells
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def export(
    folder: Annotated[Path, Argument(metavar="DIR")],
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """Write nodes.csv (id, kind, label, gloss) and edges.csv (source, target, relation, weight)."""
    with opened(neo4j, network) as net:
        nodes, edges = net.export(folder, exact_cells=exact_cells)
    if json:
        print_json({"folder": str(folder), "nodes": nodes, "edges": edges})
    else:
        say(f"Wrote {nodes:,} nodes and {edges:,} edges to {folder}.")
