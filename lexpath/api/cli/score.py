"""lexpath score"""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import isnan
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, report
from lexpath.api.network import Network
from lexpath.queries.tasks.batches import Scores, joined
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import (
    Layout,
    Row,
    Table,
    check_table,
    item_reader,
    open_table,
    pair_columns,
    write_table,
)
from lexpath.tables.writer import extended

app = Typer()


@app.command()
@reads_tables
def score(
    file: Annotated[Path, Argument(help="A table of pairs, or - for standard input.")] = Path("-"),
    measure: Measure = None,
    reasons: Annotated[bool, Option("--reasons", help="Add a column of reasons.")] = False,
    output: Output = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """Score each pair in a file. Prints its columns, then lexpath_score and lexpath_status."""
    check_outputs([file], output, json=json)
    with open_table(file, layout) as table, opened(neo4j, network) as net:
        pair = pair_columns(table)
        table.check_texts(pair)
        scored = _scored(net, measure, reasons, table, pair)
        if json:
            parts = [part for _, part in scored]
            return print_json(joined(parts) if parts else net.score_report([], measure=measure))
        names = extended(
            table.names, ["lexpath_score", *["lexpath_reason"] * reasons, "lexpath_status"]
        )
        check_table(output, table.count, len(names))
        types = table.types() | {len(table.names): "float64"}
        tally: Counter[str] = Counter()
        write_table(output, names, _rows(scored, tally), types, exact_cells=exact_cells)
    return report(tally, "pairs")


def _scored(
    net: Network, measure: str | None, reasons: bool, table: Table, pair: tuple[int, int]
) -> Iterator[tuple[list[Row], Scores]]:
    item, (first, second) = item_reader(table, pair), pair
    with progress("Scoring", table.count, announce=False) as advance:
        for rows in table.batches():
            pairs = [(item(cells[first]), item(cells[second])) for _, cells in rows]
            yield rows, net.score_report(pairs, measure=measure, reasons=reasons)
            advance(len(rows))


def _rows(scored: Iterable[tuple[list[Row], Scores]], tally: Counter[str]) -> Iterator[list[Any]]:
    for rows, part in scored:
        tally.update(status.partition(":")[0] for status in part.statuses)
        columns = filter(None, (part.reasons, part.statuses))
        for row, value, *remarks in zip(rows, part.scores.tolist(), *columns, strict=True):
            yield [*row.cells, None if isnan(value) else value, *remarks]
