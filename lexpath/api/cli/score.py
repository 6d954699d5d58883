"""lexpath score"""

from collections import Counter
from collections.abc import Callable, Iterator
from math import isnan
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Typer

from lexpath.api.cli import table_options as table_option
from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_output import check_outputs, report
from lexpath.queries.measures import DEFAULT_MEASURE, base
from lexpath.queries.tasks.batches import joined, pair_statuses, score_pairs
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import check_table, item_reader, open_table, pair_columns, write_table
from lexpath.tables.spool import Spool, spooled
from lexpath.tables.writer import extended

app = Typer()
Batches = Iterator[tuple[list[list[Any]], list[tuple[str, str]]]]


@app.command()
def score(
    file: Annotated[Path, Argument(help="A table of pairs, or - for standard input.")] = Path("-"),
    measure: Measure = DEFAULT_MEASURE,
    output: table_option.Output = None,
    json: Json = False,
    columns: table_option.Columns = None,
    header: table_option.Header = None,
    separator: table_option.Separator = None,
    encoding: table_option.Encoding = "utf-8",
    sheet: table_option.Sheet = None,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """Score each pair in a file. Prints its columns, then lexpath_score and lexpath_status."""
    check_outputs([file], output, json=json)
    layout = table_option.layout_of(columns, header, separator, encoding, sheet)
    with open_table(file, layout) as table, opened(neo4j, network) as net:
        chosen, pair = net.context.measure(measure), pair_columns(table)
        with spooled(table.checked(pair)) as spool:
            batches = _batches(spool, item_reader(table, pair), *pair)
            if json:
                scores = joined(chosen, [score_pairs(chosen, pairs) for _, pairs in batches])
                return print_json(scores)
            names = extended(table.names, ["lexpath_score", "lexpath_status"])
            check_table(output, spool.count, len(names))
            types = spool.types | table.types | {len(table.names): "float64"}
            tally: Counter[str] = Counter()
            write_table(output, names, _scored(chosen, batches, tally), types)
    return report(tally, "pairs")


def _batches(spool: Spool, item: Callable[[Any], str], first: int, second: int) -> Batches:
    with progress("Scoring", spool.count, announce=False) as advance:
        for rows in spool.batches():
            yield rows, [(item(cells[first]), item(cells[second])) for cells in rows]
            advance(len(rows))


def _scored(measure: base.Measure, batches: Batches, tally: Counter[str]) -> Iterator[list[Any]]:
    for rows, pairs in batches:
        scores = measure.scores(pairs)
        statuses = pair_statuses(measure, pairs, scores)
        tally.update(status.partition(":")[0] for status in statuses)
        for cells, value, status in zip(rows, scores.tolist(), statuses, strict=True):
            yield [*cells, None if isnan(value) else value, status]
