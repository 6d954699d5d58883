"""lexpath near"""

from typing import Annotated

from typer import Argument, Option, Typer

from lexpath.api.cli.options import Json, Measure, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()
Relations = list[str] | None


@app.command()
def near(
    words: Annotated[
        list[str], Argument(help="A word, or several that have neighbours in common.")
    ],
    n: Annotated[int, Option("-n", "--n", "--top", help="How many words.")] = 20,
    pos: Annotated[str | None, Option(help="Only a noun, verb, adjective or adverb.")] = None,
    use: Annotated[Relations, Option(metavar="RELATIONS", help="Take only these.")] = None,
    avoid: Annotated[Relations, Option(metavar="RELATIONS", help="Never take these.")] = None,
    rare: Annotated[bool, Option("--rare", help="Rare and archaic words too.")] = False,
    offensive: Annotated[bool, Option("--offensive", help="Slurs and obscenities too.")] = False,
    measure: Measure = None,
    json: Json = False,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """The words most related to a word, grouped by its senses."""
    options = {"pos": pos, "use": use or (), "avoid": avoid or ()}
    with opened(neo4j, network, once=True) as net:
        found = net.near_report(
            words, n, measure=measure, rare=rare, offensive=offensive, **options
        )
    if json:
        print_json(found)
        return
    for note in found.notes:
        say(note)
    for sense in dict.fromkeys(other.sense for other in found.neighbours):
        if sense:
            say(f"\n{sense.label}: {sense.gloss}")
        group = [other for other in found.neighbours if other.sense == sense]
        print_rows([], [(other.word, other.score, other.reason) for other in group])
