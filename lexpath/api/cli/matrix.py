"""lexpath matrix"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isnan
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath import limits
from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, report, report_unknown, unknown_among
from lexpath.api.heatmap import check_heatmap, save_heatmap
from lexpath.queries.tasks.batches import OK
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, check_output, check_table, read_list, read_lists, write_table

app = Typer()


@app.command()
@reads_tables
def matrix(
    file: Annotated[Path, Argument(help="A list, or - for standard input.")] = Path("-"),
    other: Annotated[Path | None, Argument(help="A second list, for the columns.")] = None,
    measure: Measure = None,
    output: Output = None,
    exact_cells: ExactCells = False,
    heatmap: Annotated[
        Path | None, Option(metavar="FILE", help="Draw a clustered .png, .svg or .pdf as well.")
    ] = None,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """Score all pairs of one or two lists."""
    check_outputs([file, other], output, json=json)
    check_output(heatmap, [file, other])
    lists = read_lists(file, other, layout) if other else [read_list(file, layout)]
    down, across = lists[0].items, lists[-1].items
    limits.MATRIX_CELLS.check(len(down) * len(across))
    check_table(output, len(down), len(across) + 1)
    if heatmap:
        check_heatmap(heatmap, len(down), len(across))
    with opened(neo4j, network) as net:
        scores: Iterable[Floats] = net.matrix_rows(down, across, measure=measure)
        if json or heatmap:
            whole = net.matrix_report(down, across, measure=measure)
            scores = whole.scores
            if heatmap:
                save_heatmap(whole, heatmap)
            if json:
                return print_json(whole)
        types = dict.fromkeys(range(1, len(across) + 1), "float64")
        write_table(output, ["", *across], _labelled(down, scores), types, exact_cells=exact_cells)
        items = list(dict.fromkeys([*down, *across]))
        remarks = net.statuses(items, measure=measure)
        report(Counter(remarks.get(item, OK).partition(":")[0] for item in items), "items")
        return report_unknown("the lists" if other else "the list", unknown_among(remarks))


def _labelled(labels: Sequence[str], scores: Iterable[Floats]) -> Iterator[list[Any]]:
    with progress("Scoring", len(labels), announce=False) as advance:
        for label, row in zip(labels, scores, strict=True):
            yield [label, *(None if isnan(score) else score for score in row.tolist())]
            advance(1)
