"""From a Neo4j address, or "local", to a connection or a store."""

import os

from lexpath.errors import Unavailable
from lexpath.graphdb.connection import DEFAULT_USER, Connection
from lexpath.loader.neo4j.server import LocalServer
from lexpath.queries.stores.gds.store import Neo4jStore

LOCAL = "local"


def open_store(address: str) -> Neo4jStore:
    """The network on the server at a URI, or on the "local" one."""
    connection = connect(address)
    try:
        return Neo4jStore(connection)
    except BaseException:
        connection.close()
        raise


def connect(address: str) -> Connection:
    """The local server gets its own password, unless it is named by URI and another is set."""
    server, password = LocalServer(), os.environ.get("NEO4J_PASSWORD")
    if address == LOCAL and not server.process():
        raise Unavailable("The local Neo4j is not running. Start it with `lexpath neo4j up`.")
    if address == LOCAL or (not password and server.answers_at(address)):
        return server.connect()
    return Connection(address, os.environ.get("NEO4J_USERNAME") or DEFAULT_USER, password)
