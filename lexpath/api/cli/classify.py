"""lexpath classify"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, report, write_beside
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, read_list
from lexpath.tables.labels import read_examples
from lexpath.tables.lists import sheets_of

app = Typer()
_ADDED = {"label": "string", "confidence": "float64", "status": "string", "reason": "string"}


@app.command()
@reads_tables
def classify(
    texts: Annotated[Path, Argument(help="Words or texts, or - for standard input.")],
    examples: Annotated[Path, Argument(help="Texts with their labels, or only a list of labels.")],
    cutoff: Annotated[
        float | None,
        Option(help="The least cosine with an example. By default, the examples set it."),
    ] = None,
    output: Output = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """A label for each text, with a confidence and a reason, or the status none if nothing fits.

    --columns takes the texts' column, and then the examples' text and label.
    """
    check_outputs([texts, examples], output, json=json)
    sheets, columns = sheets_of(texts, examples, layout), layout.columns
    asked = read_list(texts, replace(layout, columns=columns[:1], sheet=sheets[0] or None))
    theirs = columns[-2:] if columns[1:] else ()
    known = read_examples(examples, replace(layout, columns=theirs, sheet=sheets[-1] or None))
    tally: Counter[str] = Counter()
    with opened(neo4j, network) as net:
        classifier = net.classifier(known)
        if json:
            return print_json(classifier.report(asked.items, cutoff))

        def rows() -> Iterator[list[Any]]:
            results = classifier.rows(asked.items, cutoff)
            with progress("Classifying", len(asked.rows), announce=False) as advance:
                for row, found in zip(asked.rows, results, strict=True):
                    tally[found.status] += 1
                    yield [*row.cells, *(getattr(found, name) for name in _ADDED)]
                    advance(1)

        added = [(f"lexpath_{name}", kind) for name, kind in _ADDED.items()]
        write_beside(asked, added, rows(), output, exact_cells)
    return report(tally, "texts")
