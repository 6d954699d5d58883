"""lexpath info"""

from typer import Typer

from lexpath.api.cli.options import Json, Neo4j, NetworkName, opened
from lexpath.api.cli.output import print_json, print_rows, say
from lexpath.results import Info
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def info(json: Json = False, neo4j: Neo4j = None, network: NetworkName = DEFAULT_NETWORK) -> None:
    """What a network holds and what it was made from, the other networks, and the measures."""
    from lexpath.storage.networks import network_names

    with opened(neo4j, network) as net:
        found, measures = net.info(), net.measures()
    if json:
        print_json(found)
        return
    print_info(found)
    say(f"\nNetworks: {', '.join(network_names()) or 'none on this machine'}\n")
    print_rows(["measure", "for", ""], [(m.name, m.takes, m.summary) for m in measures])


def print_info(found: Info) -> None:
    network = found.network
    constants = ", ".join(f"{name} {found.weights[name]:g}" for name in ("alpha", "beta", "M", "K"))
    rows = [
        ("network", f"{network.name} ({network.id})"),
        ("store", found.store),
        ("wordnet", network.wordnet),
        ("nodes", f"{found.nodes:,} ({found.words:,} words, {found.synsets:,} synsets)"),
        ("edges", f"{found.edges:,}"),
        ("weights", f"{network.weights} ({constants})"),
        ("corpus", network.corpus),
    ]
    print_rows([], rows)
