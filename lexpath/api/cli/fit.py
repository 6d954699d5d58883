"""lexpath fit"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.api.cli.table_options import reads_tables
from lexpath.queries.tasks.fitting import Fit, name_for
from lexpath.storage.home import DEFAULT_NETWORK
from lexpath.tables import Layout

app = Typer()


@app.command()
@reads_tables
def fit(
    file: Annotated[Path, Argument(help="Two words or texts and a rating in each row, or -.")],
    name: Annotated[
        str | None,
        Option(
            "--name",
            metavar="NAME",
            help="The new measure's name. By default, from the file's.",
        ),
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
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """Learn a measure from your own rated pairs, report its cross-validated gain, and save it."""
    with opened(neo4j, network) as net:
        result = net.fit(file, name_for(file) if name is None else name, like=like, layout=layout)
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
    rows = [
        (what, f"{f.value:z.3f}", f"[{f.low:z.3f}, {f.high:z.3f}]") for what, f in figures.items()
    ]
    print_rows(["", "Spearman", "95% interval"], rows)
    say()
    print_rows(["part", "before", "after"], [(c.part, c.before, c.after) for c in result.weights])
    say()
    if all(change.before == change.after for change in result.weights):
        say(f"Fitting did not rank unseen pairs better, so the weights of {result.like} are kept.")
    elif result.gain.low <= 0:
        say(f"These ratings show no clear gain over {result.like}.")
    done = "Replaced" if result.replaced else "Saved"
    say(f"{done} {result.name}. Use it with --measure {result.name}.")
