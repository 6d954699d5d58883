"""lexpath fit"""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lexpath.api.cli import table_options as table_option
from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.queries.tasks.fitting import Fit
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def fit(
    file: Annotated[Path, Argument(help="Two words or texts and a rating in each row, or -.")],
    name: Annotated[
        str | None,
        Option("--name", metavar="NAME", help="The new measure's name. By default, the file's."),
    ] = None,
    like: Annotated[
        str | None,
        Option(
            "--like",
            "--measure",
            "-m",
            metavar="NAME",
            help="The learned measure to start from. By default blend, or align for texts.",
        ),
    ] = None,
    json: Json = False,
    columns: table_option.Columns = None,
    header: table_option.Header = None,
    separator: table_option.Separator = None,
    encoding: table_option.Encoding = "utf-8",
    sheet: table_option.Sheet = None,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """Learn a measure from your own rated pairs, report its cross-validated gain, and save it."""
    layout = table_option.layout_of(columns, header, separator, encoding, sheet)
    if name is None:
        name = "-".join(re.findall("[A-Za-z0-9_]+", file.stem)).strip("_")[:64] or "fitted"
    with opened(neo4j, network) as net:
        result = net.fit(file, name, like=like, layout=layout)
    if json:
        print_json(result)
    else:
        _print(result)


def _print(result: Fit) -> None:
    say(f"Fitted to {result.used:,} of {result.rows:,} pairs.")
    if result.used < result.rows:
        say("The others have an unknown word, the same twice, or a phrase for a word.")
    say()
    figures = {
        result.like: result.before,
        f"{result.name}, cross-validated": result.after,
        "gain": result.gain,
    }
    rows = [(what, f"{f.value:.3f}", f"[{f.low:.3f}, {f.high:.3f}]") for what, f in figures.items()]
    print_rows(["", "Spearman", "95% interval"], rows)
    say()
    print_rows(["part", "before", "after"], [(c.part, c.before, c.after) for c in result.weights])
    say()
    if result.gain.low <= 0:
        say(f"These ratings show no clear gain over {result.like}.")
    done = "Replaced" if result.replaced else "Saved"
    say(f"{done} {result.name}. Use it with --measure {result.name}.")
