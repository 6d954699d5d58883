"""lexpath neo4j"""

from typing import Annotated

from typer import Option, Typer

from lexpath.api.cli.options import Json, NetworkName
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer(no_args_is_help=True, help="Start, stop, load or pull from Neo4j, or link your nodes.")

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
    json: Json = False,
    neo4j: Server = "local",
    network: NetworkName = DEFAULT_NETWORK,
    prune: Annotated[
        bool, Option("--prune", help="Remove words that were added and loaded from elsewhere.")
    ] = False,
    restore: Annotated[
        bool, Option("--restore", help="Write back what users have deleted on the server.")
    ] = False,
    tuned: Annotated[
        bool, Option("--tuned", help="Also store the costs of `tuned`, for queries in Cypher.")
    ] = False,
) -> None:
    """Write a network to a server. What its users have made, changed or deleted stays so."""
    from lexpath.api.neo4j import load
    from lexpath.loader.neo4j.bolt import first_of

    loaded = load(neo4j, network, prune=prune, restore=restore, tuned=tuned)
    if json:
        print_json(loaded)
        return
    say(f"{loaded.uri} holds network {network!r}, after {loaded.changes:,} changes.")
    if loaded.kept:
        say(f"Words from elsewhere stay, unless you add --prune: {first_of(loaded.kept)}")
    if loaded.left_out:
        say(f"Deleted there, and left out unless you add --restore: {loaded.left_out:,} items.")


@app.command()
def unload(json: Json = False, neo4j: Server = "local") -> None:
    """Remove from a server all that lexpath wrote. What its users have made or changed stays."""
    from lexpath.api.neo4j import unload

    unloaded = unload(neo4j)
    if json:
        print_json(unloaded)
        return
    say(f"Removed {unloaded.removed:,} nodes and relationships from {unloaded.uri}.")
    if unloaded.held:
        say(f"Nodes that stay, as users have edited them or linked to them: {unloaded.held:,}.")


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


@app.command()
def link(
    label: Annotated[str, Option(help="The label of your nodes.")],
    property: Annotated[str, Option(help="The property that holds each one's text.")],
    top: Annotated[int, Option(metavar="K", help="Also relate each to its K nearest.")] = 0,
    undo: Annotated[bool, Option("--undo", help="Remove what this link wrote.")] = False,
    json: Json = False,
    neo4j: Server = "local",
) -> None:
    """Join your own nodes to the senses that their texts mean, and to each other."""
    from lexpath.api.neo4j import link, unlink

    if undo:
        removed = unlink(label, property, neo4j)
        return (
            print_json({"removed": removed}) if json else say(f"Removed {removed:,} relationships.")
        )
    linked = link(label, property, neo4j, top=top)
    written = f"{linked.mentions:,} MENTIONS and {linked.related:,} RELATED_TO"
    return print_json(linked) if json else say(f"Read {linked.nodes:,} nodes, and wrote {written}.")
