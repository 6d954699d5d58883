"""lexpath serve"""

from typing import Annotated

from typer import Option, Typer

import lexpath
from lexpath.api.cli.options import Neo4j, NetworkName
from lexpath.storage.home import DEFAULT_NETWORK

app = Typer()


@app.command()
def serve(
    port: Annotated[int, Option(min=0, max=65_535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, Option(help="Any but loopback needs LEXPATH_API_KEY.")] = "127.0.0.1",
    workers: Annotated[int, Option(min=1, max=256, help="Processes, sharing one snapshot.")] = 1,
    neo4j: Neo4j = None,
    network: NetworkName = DEFAULT_NETWORK,
) -> None:
    """Serve the HTTP API and the page, until Ctrl-C."""
    from lexpath.api.http import server

    key = server.api_key(host)
    with (
        server.listen(host, port) as listener,
        lexpath.open(neo4j, network=network, follow=True) as net,
    ):
        address = server.address_of(listener)
        print(f"The page is at {address} and the API at {address}/docs", flush=True)
        server.serve(net, listener, key, workers)
