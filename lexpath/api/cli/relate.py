"""lexpath relate"""

from typing import Annotated

from typer import Argument, Option, Typer

from lexpath.api.cli.explain import explain
from lexpath.api.cli.options import Draw, Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def relate(
    a: Annotated[str, Argument(help="A word. bank#v pins a part of speech, bank#n#2 a sense.")],
    b: Annotated[str, Argument(help="Another word.")],
    measure: Measure = None,
    paths: Annotated[int, Option(metavar="K", help="Show the K cheapest paths.")] = 0,
    draw: Draw = None,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """How related two words are, from 0 to 1, and the path that shows why."""
    with opened(neo4j, network, once=True) as net:
        result = net.relate(a, b, measure=measure, paths=paths)
    if draw:
        from lexpath.drawing import write_drawing

        write_drawing(result, draw)
    (print_json if json else explain)(result)
