"""lexpath senses"""

from typer import Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def senses(
    word: str, json: Json = False, neo4j: Neo4j = None, network: NetworkName = DEFAULT_NETWORK
) -> None:
    """A word's senses. To mean just one of them, write it as in the first column."""
    with opened(neo4j, network) as net:
        found = net.senses(word)
    if json:
        print_json(found)
    else:
        rows = [
            (f"{s.word}#{s.pos}#{s.rank}", s.synset.id, f"{s.synset.label}: {s.synset.gloss}")
            for s in found
        ]
        print_rows(["pin", "id", "meaning"], rows)
