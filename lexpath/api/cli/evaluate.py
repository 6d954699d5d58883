"""lexpath evaluate"""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.api.cli.table_options import ExactCells, Output, reads_tables
from lexpath.api.cli.table_output import check_outputs, report_unknown
from lexpath.queries.tasks.evaluation import Estimate, Evaluation
from lexpath.queries.tasks.label_evaluation import Cutoff
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout, write_table
from lexpath.tables.labels import read_examples

app = Typer()
_FIGURES = ("pearson", "spearman", "accuracy")


@app.command()
@reads_tables
def evaluate(
    files: Annotated[
        list[Path], Argument(help="Rated pairs, synonym questions, or texts with labels.")
    ],
    measure: Annotated[
        list[str] | None,
        Option(
            "--measure",
            "-m",
            metavar="NAMES",
            help="One or more, with commas. By default, the one that `score` uses.",
        ),
    ] = None,
    examples: Annotated[
        Path | None,
        Option(metavar="FILE", help="What `classify` learns from. By default, the other rows."),
    ] = None,
    output: Output = None,
    exact_cells: ExactCells = False,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """Pearson and Spearman, or accuracy, with 95% intervals. Unknown words count against them."""
    check_outputs([*files, examples], output, json=json)
    known = read_examples(examples, layout) if examples else None
    names = [name.strip() for listed in measure or () for name in listed.split(",")]
    results: list[Evaluation] = []
    with opened(neo4j, network) as net, progress("Evaluating", len(files), announce=False) as step:
        for file in files:
            results += net.evaluate_each(file, names, layout=layout, examples=known)
            step(1)
    if json:
        for result in results:
            print_json(result)
    elif output:
        _write(output, results, exact_cells)
    else:
        _print(results)
    for name, unknown in dict.fromkeys((result.name, result.unknown) for result in results):
        report_unknown(name, unknown)


def _print(results: list[Evaluation]) -> None:
    are_pairs = {result.kind == "pairs" for result in results}
    figures = [figure for figure in _FIGURES if (figure != "accuracy") in are_pairs]
    rows = [
        [r.name, r.measure, r.rows, f"{r.coverage:.1%}", *(_shown(r, f) for f in figures)]
        for r in results
    ]
    print_rows(["file", "measure", "rows", "coverage", *map(str.capitalize, figures)], rows)
    for result in results:
        if result.confusions:
            say()
            print_rows(["label", "taken for", "times"], map(astuple, result.confusions))
        if result.cutoffs:
            say()
            header = ["cut-off", "kept", "accuracy", "right answers kept", "other labels refused"]
            shown = len(header) - (result.coverage == 1)
            print_rows(header[:shown], (_kept(cutoff)[:shown] for cutoff in result.cutoffs))


def _kept(cutoff: Cutoff) -> list[str]:
    shares = ("" if share is None else f"{share:.1%}" for share in astuple(cutoff)[2:])
    return [f"{cutoff.cutoff:z.2f}{' (default)' * cutoff.is_default}", *shares]


def _shown(result: Evaluation, figure: str) -> str:
    found: Estimate | None = getattr(result, figure)
    if found is None:
        return "undefined" if result.kind == "pairs" and figure != "accuracy" else ""
    if figure == "accuracy":
        return f"{found.value:.2%} [{found.low:.0%}, {found.high:.0%}]"
    return f"{found.value:z.3f} [{found.low:z.2f}, {found.high:z.2f}]"


def _write(output: Path, results: list[Evaluation], exact_cells: bool) -> None:
    def cells(result: Evaluation) -> list[Any]:
        row = [result.name, result.measure, result.network.id, result.rows, result.coverage]
        for found in (result.pearson, result.spearman, result.accuracy):
            row += [found.value, found.low, found.high] if found else [None] * 3
        return [*row, result.unrated]

    names = ["file", "measure", "network", "rows", "coverage"]
    names += [figure + end for figure in _FIGURES for end in ("", "_low", "_high")]
    types = {3: "int64"} | dict.fromkeys(range(4, len(names)), "float64")
    types[len(names)] = "int64"
    names.append("unrated")
    write_table(output, names, map(cells, results), types, exact_cells=exact_cells)
