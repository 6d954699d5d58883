"""lexpath near"""

from typing import Annotated

from typer import Option, Typer

from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.queries.reasons import one_line
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()
Relations = list[str] | None


@app.command()
def near(
    word: str,
    n: Annotated[int, Option("-n", "--n", "--top", help="How many words.")] = 20,
    pos: Annotated[str | None, Option(help="Only a noun, verb, adjective or adverb.")] = None,
    use: Annotated[Relations, Option(metavar="RELATIONS", help="Take only these.")] = None,
    avoid: Annotated[Relations, Option(metavar="RELATIONS", help="Never take these.")] = None,
    measure: Measure = None,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """The words most related to a word, each with its path."""
    with opened(neo4j, network, once=True) as net:
        found = net.near_report(word, n, measure=measure, pos=pos, use=use or (), avoid=avoid or ())
    if json:
        return print_json(found)
    for note in found.notes:
        say(note)
    rows = [(other.word, other.score, one_line(other.path)) for other in found.neighbours]
    return print_rows(["word", "score", "path"], rows)
