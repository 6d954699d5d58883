"""lexpath matrix"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import isnan
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath import limits
from lexpath.api.cli import table_options as table_option
from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_output import check_outputs, report, report_unknown
from lexpath.api.heatmap import check_heatmap, save_heatmap
from lexpath.queries.measures import DEFAULT_MEASURE
from lexpath.queries.tasks.batches import OK, first_unknown, matrix_rows, score_matrix, statuses
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import check_output, check_table, read_list, write_table

app = Typer()


@app.command()
def matrix(
    file: Annotated[Path, Argument(help="A list, or - for standard input.")] = Path("-"),
    other: Annotated[Path | None, Argument(help="A second list, for the columns.")] = None,
    measure: Measure = DEFAULT_MEASURE,
    output: table_option.Output = None,
    heatmap: Annotated[
        Path | None, Option(metavar="FILE", help="Draw a clustered .png, .svg or .pdf as well.")
    ] = None,
    json: Json = False,
    columns: table_option.ListColumns = None,
    header: table_option.Header = None,
    separator: table_option.Separator = None,
    encoding: table_option.Encoding = "utf-8",
    sheet: table_option.Sheet = None,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """Score all pairs of one or two lists."""
    check_outputs([file, other], output, json=json)
    check_output(heatmap, [file, other])
    layouts = table_option.list_layouts(columns, header, separator, encoding, sheet)
    down = read_list(file, layouts[0]).items
    across = read_list(other, layouts[1]).items if other else down
    limits.MATRIX_CELLS.check(len(down) * len(across))
    check_table(output, len(down), len(across) + 1)
    if heatmap:
        check_heatmap(heatmap, len(down), len(across))
    with opened(neo4j, network) as net:
        chosen = net.context.measure(measure)
        scores: Iterable[Floats] = matrix_rows(chosen, down, across)
        if json or heatmap:
            whole = score_matrix(chosen, down, across)
            scores = whole.scores
            if heatmap:
                save_heatmap(whole, heatmap)
            if json:
                return print_json(whole)
        types = dict.fromkeys(range(1, len(across) + 1), "float64")
        write_table(output, ["", *across], _labelled(down, scores), types)
        items = dict.fromkeys([*down, *across])
        remarks = statuses(chosen, items)
        report(Counter(remarks.get(item, OK).partition(":")[0] for item in items), "items")
        return report_unknown("the lists" if other else "the list", first_unknown(chosen, remarks))


def _labelled(labels: Sequence[str], scores: Iterable[Floats]) -> Iterator[list[Any]]:
    with progress("Scoring", len(labels), announce=False) as advance:
        for label, row in zip(labels, scores, strict=True):
            yield [label, *(None if isnan(score) else score for score in row.tolist())]
            advance(1)
