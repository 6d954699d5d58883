"""lexpath ssi"""

from typing import Annotated

from typer import Argument, Typer

from lexpath.api.cli.depth import print_depths
from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, say
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def ssi(
    a: Annotated[str, Argument(help="A word of a gloss, or one of its senses.")],
    b: Annotated[str, Argument(help="The associate that it is judged against.")],
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """The Semantic Structural Information of two words, from their depths and hypernyms."""
    with opened(neo4j, network) as net:
        found = net.ssi(a, b)
    if json:
        print_json(found)
        return
    say(f"SSI {found.ssi:.3f} = GSSI {found.gssi:.3f} x LSSI {found.lssi:.3f}")
    say(f"Local depth {found.local_depth}, hypernyms {found.hypernyms}")
    say(f"Common ancestor: {found.ancestor.label if found.ancestor else 'none'}")
    say()
    print_depths((found.a, found.b))
