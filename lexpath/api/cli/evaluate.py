"""lexpath evaluate"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from lexpath.api.cli import table_options as table_option
from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows
from lexpath.api.cli.table_output import check_outputs, report_unknown
from lexpath.queries.tasks.evaluation import Estimate, Evaluation, evaluate_each
from lexpath.runtime.progress import progress
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import write_table

app = Typer()
_FIGURES = ("pearson", "spearman", "accuracy")


@app.command()
def evaluate(
    files: Annotated[list[Path], Argument(help="Rated pairs or synonym questions, or -.")],
    measure: Annotated[
        list[str] | None,
        Option(
            "--measure",
            "-m",
            metavar="NAMES",
            help="One or more, with commas. By default, one that suits each file.",
        ),
    ] = None,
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
    """Pearson and Spearman, or accuracy, with 95% intervals. Unknown words count against them."""
    check_outputs(files, output, json=json)
    layout = table_option.layout_of(columns, header, separator, encoding, sheet)
    names = [name.strip() for listed in measure or () for name in listed.split(",")]
    results: list[Evaluation] = []
    with opened(neo4j, network) as net, progress("Evaluating", len(files), announce=False) as step:
        for file in files:
            results += evaluate_each(net.context, names, file, layout)
            step(1)
    if json:
        for result in results:
            print_json(result)
    elif output:
        _write(output, results)
    else:
        _print(results)
    for name, unknown in dict.fromkeys((result.name, result.unknown) for result in results):
        report_unknown(name, unknown)


def _print(results: list[Evaluation]) -> None:
    kinds = {result.kind for result in results}
    figures = [f for f in _FIGURES if ("questions" if f == "accuracy" else "pairs") in kinds]
    rows = [
        [r.name, r.measure, r.rows, f"{r.coverage:.1%}", *(_shown(r, f) for f in figures)]
        for r in results
    ]
    print_rows(["file", "measure", "rows", "coverage", *map(str.capitalize, figures)], rows)


def _shown(result: Evaluation, figure: str) -> str:
    found: Estimate | None = getattr(result, figure)
    if found is None:
        return "undefined" if result.kind == "pairs" and figure != "accuracy" else ""
    if figure == "accuracy":
        return f"{found.value:.2%} [{found.low:.0%}, {found.high:.0%}]"
    return f"{found.value:.3f} [{found.low:.2f}, {found.high:.2f}]"


def _write(output: Path, results: list[Evaluation]) -> None:
    def cells(result: Evaluation) -> list[Any]:
        row = [result.name, result.measure, result.network.id, result.rows, result.coverage]
        for found in (result.pearson, result.spearman, result.accuracy):
            row += [found.value, found.low, found.high] if found else [None] * 3
        return row

    names = ["file", "measure", "network", "rows", "coverage"]
    names += [figure + end for figure in _FIGURES for end in ("", "_low", "_high")]
    types = {3: "int64"} | dict.fromkeys(range(4, len(names)), "float64")
    write_table(output, names, map(cells, results), types)
