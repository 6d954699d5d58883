"""lexpath cluster"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Draw, Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, write_beside
from lexpath.drawing import write_drawing
from lexpath.drawing.groups import groups_svg
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, check_output, read_list

app = Typer()
_ADDED = [("lexpath_cluster", "int64"), ("lexpath_name", "string"), ("lexpath_reason", "string")]


@app.command()
@reads_tables
def cluster(
    file: Annotated[Path, Argument(help="Words or texts, or - for standard input.")] = Path("-"),
    n: Annotated[
        int | None, Option("-n", "--n", help="How many groups. By default, as many as fit best.")
    ] = None,
    duplicates: Annotated[
        bool, Option("--duplicates", help="Group only texts that are nearly the same.")
    ] = False,
    draw: Draw = None,
    output: Output = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """Group words or texts, and name each group. The file's other columns are kept."""
    check_outputs([file], output, json=json)
    check_output(draw, [file])
    listed = read_list(file, layout)
    with opened(neo4j, network) as net:
        grouping = net.cluster_report(listed.items, n, duplicates=duplicates)
    if json:
        print_json(grouping)
    else:
        found = zip(listed.rows, grouping.rows(), strict=True)
        rows = ([*row.cells, *added[1:]] for row, added in found)
        write_beside(listed, _ADDED, rows, output, exact_cells)
    if draw:
        groups = [(g.name, [member.text for member in g.members]) for g in grouping.groups]
        write_drawing(groups_svg(groups), draw)
