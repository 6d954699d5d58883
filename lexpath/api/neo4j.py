"""Neo4j from Python: what `lexpath neo4j up`, `down`, `load` and `pull` do."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexpath.api.connecting import LOCAL, connect, open_store
from lexpath.api.reference import Folder
from lexpath.graphdb.connection import DEFAULT_USER
from lexpath.graphdb.schema import finished_load, last_load
from lexpath.loader.neo4j.server import LocalServer
from lexpath.queries.stores.gds.store import Neo4jStore
from lexpath.results import Provenance
from lexpath.storage.home import DEFAULT_NETWORK, network_folder

if TYPE_CHECKING:
    from lexpath.loader.neo4j.rows import Rows


@dataclass(frozen=True)
class Running:
    uri: str
    browser: str
    user: str
    password_file: str
    network: Provenance  # as it was loaded


@dataclass(frozen=True)
class Loaded:
    uri: str
    network: Provenance
    changes: int  # nodes and relationships written or deleted


def up(network: str = DEFAULT_NETWORK) -> Running:
    """Start the local server if it is not running, and fill it with `network` if it is empty."""
    from lexpath.loader.neo4j import bolt, bulk

    server = LocalServer()
    with server.locked():
        rows = None
        if not server.data.exists():
            server.stop()
            bulk.create_database(server, rows := _rows(network))
        server.start()
        with closing(server.connect()) as connection:
            if rows:
                bolt.adopt_import(connection, rows)
                Neo4jStore(connection).state.assume_unedited()
            elif not ((earlier := last_load(connection)) and earlier.finished):
                bolt.load(connection, _rows(earlier.manifest.name if earlier else network))
            loaded = finished_load(connection).manifest.provenance
    ports = server.ports()
    return Running(ports.uri, ports.browser, DEFAULT_USER, str(server.password_file), loaded)


def down() -> bool:
    """Stop the local server, keeping its data. Returns whether it was running."""
    server = LocalServer()
    if not server.folder.exists():
        return False
    with server.locked():
        return server.stop()


def load(address: str = LOCAL, network: str = DEFAULT_NETWORK) -> Loaded:
    """Make a server hold `network`, leaving alone whatever its users have made or changed."""
    from lexpath.loader.neo4j import bolt

    with closing(connect(address)) as connection:
        last_load(connection)  # fail before the slow part if the server cannot be used
        rows = _rows(network)
        return Loaded(connection.uri, rows.manifest.provenance, bolt.load(connection, rows))


def pull(address: str = LOCAL, network: str = DEFAULT_NETWORK) -> Provenance:
    """Make the graph on a server, edits and all, the snapshot called `network`."""
    from lexpath.graphdb.tables import read_tables
    from lexpath.loader.build import save_pulled

    network_folder(network)  # fail before the slow part if it is no name
    with closing(open_store(address)) as store:
        state = store.state
        state.check_ids()
        tables = read_tables(store.connection, state.token, state.load.manifest.weights)
    return save_pulled(network, tables, state.load.manifest).manifest.provenance


def _rows(network: str) -> Rows:
    from lexpath.loader.neo4j.rows import rows_of

    store = Folder(str(network_folder(network)), follow=False).connect()
    return rows_of(store.snapshot(), store.associates(store.words()))
