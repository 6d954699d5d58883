"""lexpath compare"""

from typing import Annotated

from typer import Argument, Typer

from lexpath.api.cli.options import Draw, Json, Measure, Neo4j, NetworkName
from lexpath.api.cli.relate import relate
from lexpath.queries.measures import BEST
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def compare(
    a: Annotated[str, Argument(help="A short text, in quotes.")],
    b: Annotated[str, Argument(help="Another text.")],
    measure: Measure = None,
    draw: Draw = None,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """How related two short texts are, from 0 to 1, and why."""
    relate(a, b, measure or BEST, 0, draw, json, neo4j, network)
