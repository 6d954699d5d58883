"""lexpath match"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath import limits
from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, report, report_unknown, unknown_among
from lexpath.queries.measures import BEST
from lexpath.queries.tasks.matching import QueryMatches
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, Listing, check_table, read_lists, write_table
from lexpath.tables.writer import extended

app = Typer()
_ADDED = {
    "lexpath_match": "string",
    "lexpath_score": "float64",
    "lexpath_rank": "int64",
    "lexpath_reason": "string",
    "lexpath_status": "string",
}


@app.command()
@reads_tables
def match(
    queries: Annotated[Path, Argument(help="Words or texts, or - for standard input.")],
    candidates: Annotated[Path, Argument(help="The words or texts to match them to.")],
    n: Annotated[int, Option("-n", "--n", "--top", help="How many matches for each.")] = 1,
    measure: Measure = None,
    output: Output = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """The best candidates for each query, with reasons. Both files' other columns are kept."""
    check_outputs([queries, candidates], output, json=json)
    limits.MATCHES_PER_QUERY.check_count(n)
    asked, offered = read_lists(queries, candidates, layout)
    with opened(neo4j, network) as net:
        if json:
            return print_json(net.match_report(asked.items, offered.items, n, measure=measure))
        kept = [at for at in range(len(offered.names)) if at != offered.column]
        names = extended(asked.names, [*_ADDED, *(f"match_{offered.names[at]}" for at in kept)])
        check_table(output, len(asked.items) * min(n, len(offered.items)), len(names))
        added_types = [*_ADDED.values(), *map(offered.types.get, kept)]
        types = asked.types | {
            at: kind for at, kind in enumerate(added_types, len(asked.names)) if kind is not None
        }
        found = net.match_rows(asked.items, offered.items, n, measure=measure)
        tally: Counter[str] = Counter()
        rows = _rows(found, asked, offered, kept, tally)
        write_table(output, names, rows, types, exact_cells=exact_cells)
        report(tally, "queries")
        remarks = net.statuses(offered.items, measure=measure or BEST)
        return report_unknown("the candidates", unknown_among(remarks))


def _rows(
    found: Iterator[QueryMatches],
    asked: Listing,
    offered: Listing,
    kept: list[int],
    tally: Counter[str],
) -> Iterator[list[Any]]:
    with progress("Matching", len(asked.rows), announce=False) as advance:
        for row, result in zip(asked.rows, found, strict=True):
            tally[result.status.partition(":")[0]] += 1
            for rank, best in enumerate(result.matches, 1):
                added = [best.candidate, best.score, rank, best.reason, result.status]
                yield [*row.cells, *added, *(offered.rows[best.index].cells[at] for at in kept)]
            if not result.matches:
                yield [*row.cells, None, None, None, None, result.status, *[None] * len(kept)]
            advance(1)
