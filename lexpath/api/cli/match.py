"""lexpath match"""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath import limits
from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import (
    check_outputs,
    report,
    report_unknown,
    unknown_among,
    write_beside,
)
from lexpath.queries.measures import BEST
from lexpath.queries.tasks.matching import QueryMatches, check_candidates
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, Listing, read_list, read_lists
from lexpath.tables.lists import Cells
from lexpath.tables.table import ARROW_TYPES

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
    candidates: Annotated[
        Path | None, Argument(help="The words or texts to match them to.")
    ] = None,
    index: Annotated[
        str | None, Option(metavar="NAME", help="Match them to a saved index instead.")
    ] = None,
    n: Annotated[int, Option("-n", "--n", "--top", help="How many matches for each.")] = 1,
    min_score: Annotated[float, Option(help="Leave out matches that score less.")] = 0.0,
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
    check_candidates(candidates is not None, index, measure)
    limits.MATCHES_PER_QUERY.check_count(n)
    if candidates:
        asked, offered = read_lists(queries, candidates, layout)
    else:
        asked = read_list(queries, layout)
    with opened(neo4j, network) as net:
        if index is not None:
            saved = net.open_index(index)
            if json:
                return print_json(saved.match_report(asked.items, n, min_score=min_score))
            found = saved.match_rows(asked.items, n, min_score=min_score)
            others = [Cells(name, cells, _type(cells)) for name, cells in saved.columns.items()]
            return _write(found, asked, others, min(n, len(saved)), output, exact_cells)
        lists = asked.items, offered.items
        if json:
            return print_json(net.match_report(*lists, n, measure=measure, min_score=min_score))
        found = net.match_rows(*lists, n, measure=measure, min_score=min_score)
        _write(found, asked, offered.others(), min(n, len(offered.items)), output, exact_cells)
        remarks = net.statuses(offered.items, measure=measure or BEST)
        return report_unknown("the candidates", unknown_among(remarks))


def _type(cells: Sequence[Any]) -> str | None:
    return ARROW_TYPES.get(frozenset(type(cell) for cell in cells if cell is not None))


def _write(
    found: Iterator[QueryMatches],
    asked: Listing,
    others: list[Cells],
    most: int,
    output: Path | None,
    exact_cells: bool,
) -> None:
    tally: Counter[str] = Counter()

    def rows() -> Iterator[list[Any]]:
        with progress("Matching", len(asked.rows), announce=False) as advance:
            for row, result in zip(asked.rows, found, strict=True):
                tally[result.status.partition(":")[0]] += 1
                for rank, best in enumerate(result.matches, 1):
                    added = [best.candidate, best.score, rank, best.reason, result.status]
                    yield [*row.cells, *added, *(other.cells[best.index] for other in others)]
                if not result.matches:
                    yield [*row.cells, None, None, None, None, result.status, *[None] * len(others)]
                advance(1)

    added = [*_ADDED.items(), *((f"match_{other.name}", other.type) for other in others)]
    write_beside(asked, added, rows(), output, exact_cells, most)
    report(tally, "queries")
