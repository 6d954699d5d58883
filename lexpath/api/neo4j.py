"""Neo4j from Python: what `lexpath neo4j up`, `down`, `load`, `unload`, `pull` and `link` do."""

from __future__ import annotations

import logging
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexpath import limits
from lexpath.api.connecting import LOCAL, connect
from lexpath.api.network import Network
from lexpath.api.reference import Folder, Server
from lexpath.graph.store import Store
from lexpath.graphdb.connection import DEFAULT_USER, Connection
from lexpath.graphdb.schema import finished_load, last_load
from lexpath.loader.neo4j import linking
from lexpath.loader.neo4j.server import LocalServer
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.queries.stores.gds.store import Neo4jStore
from lexpath.results import Provenance
from lexpath.storage.home import DEFAULT_NETWORK, network_folder
from lexpath.storage.indexes import delete_index

if TYPE_CHECKING:
    from lexpath.loader.neo4j.rows import NetworkRows

log = logging.getLogger(__name__)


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
    removed: list[str]  # the words among those deleted
    kept: list[str]  # words that were added to another network and loaded from there
    left_out: int  # nodes and relationships of the network that users have deleted on the server


@dataclass(frozen=True)
class Unloaded:
    uri: str
    removed: int  # nodes and relationships
    held: int  # loaded nodes that stay, because users have edited them or linked to them


@dataclass(frozen=True)
class Linked:
    uri: str
    nodes: int  # that have a text
    mentions: int  # relationships written this time
    related: int


def up(network: str = DEFAULT_NETWORK) -> Running:
    """Start the local server if it is not running, and fill it if it is empty.

    Args:
        network: The network to fill it with.
    """
    from lexpath.loader.neo4j import bolt, bulk

    if network != DEFAULT_NETWORK:
        _store(network)  # it must exist, even if the server needs no filling
    server = LocalServer()
    with server.locked():
        rows = None
        if not server.data.exists():
            server.stop()
            rows = bulk.create_database(server, lambda: _rows(network))
        server.start()
        with closing(server.connect()) as connection:
            if rows:
                bolt.adopt_import(connection, rows)
                Neo4jStore(connection).state.assume_unedited()
            elif not (earlier := last_load(connection)):
                load(LOCAL, network)
            elif not earlier.finished:
                load(LOCAL, earlier.manifest.name)
            loaded = finished_load(connection).manifest.provenance
    if network not in (DEFAULT_NETWORK, loaded.name):
        log.warning("The server holds another network. `lexpath neo4j load --network` changes it.")
    ports = server.ports()
    return Running(ports.uri, ports.browser, DEFAULT_USER, str(server.password_file), loaded)


def down() -> bool:
    """Stop the local server, keeping its data. Returns whether it was running."""
    server = LocalServer()
    if not server.folder.exists():
        return False
    with server.locked():
        return server.stop()


def load(
    address: str = LOCAL,
    network: str = DEFAULT_NETWORK,
    *,
    prune: bool = False,
    restore: bool = False,
    tuned: bool = False,
) -> Loaded:
    """Make a server hold a network, leaving alone what its users have made, changed or deleted.

    Args:
        address: The server's URI, or "local".
        network: The network to write.
        prune: Also remove the words that were added to another network and loaded from there.
        restore: Also write what users have deleted on the server.
        tuned: Also store the costs of the measure `tuned`, for queries in Cypher.
    """
    from lexpath.loader.build import removed_ids
    from lexpath.loader.neo4j import bolt

    with closing(connect(address)) as connection:
        last_load(connection)  # fail before the slow part if the server cannot be used
        rows = _rows(network)
        outcome = bolt.load(connection, rows, removed_ids(network), prune=prune, restore=restore)
        if tuned:
            _store_tuned(connection)
        return Loaded(connection.uri, rows.manifest.provenance, *outcome)


def unload(address: str = LOCAL) -> Unloaded:
    """Remove from a server all that lexpath wrote there. What its users made or changed stays.

    Args:
        address: The server's URI, or "local".
    """
    from lexpath.loader.neo4j import bolt

    with closing(connect(address)) as connection:
        last_load(connection)  # a later format is left alone
        links, (removed, held) = linking.delete_links(connection), bolt.unload(connection)
        return Unloaded(connection.uri, links + removed, held)


def pull(address: str = LOCAL, network: str = DEFAULT_NETWORK) -> Provenance:
    """Make the graph on a server, with its edits and deletions, a network on this machine.

    Args:
        address: The server's URI, or "local".
        network: The name that the network has here.
    """
    from lexpath.loader.build import save_pulled
    from lexpath.loader.neo4j.pull import pulled

    network_folder(network)  # fail before the slow part if it is no name
    with closing(connect(address)) as connection:
        return save_pulled(network, *pulled(connection)).manifest.provenance


def link(label: str, property: str, address: str = LOCAL, *, top: int = 0) -> Linked:
    """Join your own nodes to the senses that their texts mean, and to each other.

    Args:
        label: The label of your nodes.
        property: The property that holds each one's text.
        address: The server's URI, or "local".
        top: How many of your other nodes each gets a RELATED_TO to.
    """
    from lexpath.api.linker import index_name, link_nodes

    limits.MATCHES_PER_QUERY.check_count(top, least=0)
    with closing(connect(address)) as connection:
        # On a copy, since each batch that is written would make the server's store look for edits.
        net = Network(Server(address), SnapshotStore(Neo4jStore(connection).snapshot()))
        links = linking.NodeLinks(connection, label, property)
        written = link_nodes(net, links, top, index_name(label, property))
        return Linked(connection.uri, len(links.nodes), *written)


def unlink(label: str, property: str, address: str = LOCAL) -> int:
    """Remove the relationships that `link` wrote, and return how many they were.

    Args:
        label: As it was given to `link`.
        property: The same.
        address: The server's URI, or "local".
    """
    from lexpath.api.linker import index_name

    with closing(connect(address)) as connection:
        removed = linking.delete_links(connection, linking.link_name(label, property))
    delete_index(index_name(label, property))
    return removed


def _store(network: str) -> Store:
    return Folder(str(network_folder(network)), follow=False).connect()


def _rows(network: str) -> NetworkRows:
    from lexpath.loader.neo4j.rows import rows_of

    store = _store(network)
    return rows_of(store.snapshot(), store.associates(store.words()))


def _store_tuned(connection: Connection) -> None:
    from lexpath.loader.neo4j.costs import store_costs
    from lexpath.queries.measures.learned.tuned import costing_of, toll_of
    from lexpath.queries.measures.model import shipped_model

    model = shipped_model("tuned")
    store_costs(
        connection, lambda: Neo4jStore(connection).snapshot(), costing_of(model), toll_of(model)
    )
