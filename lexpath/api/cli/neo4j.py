"""lexpath neo4j"""

from typing import Annotated

from typer import Option, Typer

from lexpath.api.cli.options import Json, NetworkName
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer(no_args_is_help=True, help="Start, stop, load or pull from Neo4j.")

Server = Annotated[str, Option("--neo4j", metavar="URI", help="The server's address, or `local`.")]


@app.command()
def up(json: Json = False, network: NetworkName = DEFAULT_NETWORK) -> None:
    """Start a local Neo4j with GDS and Browser. The first start fills it with the network."""
    from lexpath.api import neo4j

    running = neo4j.up(network)
    if json:
        print_json(running)
        return
    say(f"Neo4j is up, with network {running.network.name!r}.\n")
    rows = [
        ("Browser", running.browser),
        ("Bolt", running.uri),
        ("user", running.user),
        ("password", f"in {running.password_file}"),
    ]
    print_rows([], rows)
    say("\nTry: lexpath relate monk oracle --neo4j local")


@app.command()
def down(json: Json = False) -> None:
    """Stop the local Neo4j. Its data stays."""
    from lexpath.api import neo4j

    stopped = neo4j.down()
    if json:
        print_json({"stopped": stopped})
    else:
        say("Neo4j has stopped." if stopped else "Neo4j was not running.")


@app.command()
def load(
    json: Json = False, neo4j: Server = "local", network: NetworkName = DEFAULT_NETWORK
) -> None:
    """Write a network to a server. What its users have made or changed there stays."""
    from lexpath.api.neo4j import load

    loaded = load(neo4j, network)
    if json:
        print_json(loaded)
    else:
        say(f"{loaded.uri} holds network {network!r}, after {loaded.changes:,} changes.")


@app.command()
def pull(
    json: Json = False, neo4j: Server = "local", network: NetworkName = DEFAULT_NETWORK
) -> None:
    """Make the graph on a server, with its edits, a network for use without the server."""
    from lexpath.api.neo4j import pull

    pulled = pull(neo4j, network)
    if json:
        print_json({"network": pulled})
    else:
        say(f"Network {network!r} is now the server's graph ({pulled.id}).")
