"""lexpath depth"""

from typing import Annotated

from typer import Argument, Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows
from lexpath.results import Depth
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def depth(
    word: Annotated[str, Argument(help="A word, or one of its senses such as bank#n#2.")],
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """The depth of each sense of a word, with its shortest chain of hypernyms."""
    with opened(neo4j, network) as net:
        found = net.depth(word)
    if json:
        print_json(found)
    else:
        print_depths(found.senses)


def print_depths(depths: tuple[Depth, ...]) -> None:
    rows = [
        (sense.chain[0].id, sense.depth, " > ".join(n.name for n in sense.chain))
        for sense in depths
    ]
    print_rows(["sense", "depth", "chain"], rows)
