"""lexpath index"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Neo4j, NetworkName, opened
from lexpath.api.cli.output import say
from lexpath.api.cli.table_options import reads_tables
from lexpath.errors import InputError
from lexpath.storage.home import DEFAULT_NETWORK, checked_name
from lexpath.tables import Layout, read_list
from lexpath.tables.writer import distinct

app = Typer()


@app.command()
@reads_tables
def index(
    name: Annotated[str, Option("--name", metavar="NAME", help="The name to save it under.")],
    candidates: Annotated[
        Path | None, Argument(help="Words or texts. With none, the index is brought up to date.")
    ] = None,
    add: Annotated[bool, Option("--add", help="Add them to the saved index.")] = False,
    remove: Annotated[bool, Option("--remove", help="Remove them from it.")] = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
    *,
    layout: Layout,
) -> None:
    """Prepare candidates once for `match --index`, with their other columns."""
    checked_name(name, "saved index")
    if add + remove > (candidates is not None):
        raise InputError("Give --add or --remove, not both, and a file of candidates with it.")
    listed = read_list(candidates, layout) if candidates else None
    with opened(neo4j, network) as net:
        saved = net.open_index(name) if add or remove or not listed else net.index([])
        if listed and remove:
            saved.remove(filter(None, listed.items))
        elif listed:
            others = listed.others()
            names = distinct(other.name for other in others)
            saved.add(listed.items, {n: o.cells for n, o in zip(names, others, strict=True)})
        saved.save(name)
    say(f"Candidates in the index {name}: {len(saved):,}.")
