"""Reading a server's graph back, with what its users have edited and deleted."""

import logging
from collections.abc import Callable
from typing import TypeVar

import pandas as pd

from lexpath.errors import Unavailable
from lexpath.graph.manifest import Manifest
from lexpath.graph.tables import EDGE_KEY, Tables
from lexpath.graphdb.connection import Connection, Refused, cypher
from lexpath.graphdb.schema import RVS, Load, finished_load
from lexpath.graphdb.tables import tables_of
from lexpath.loader.neo4j.browser import shared_part
from lexpath.loader.neo4j.ledger import THEIRS, deleted, entries, packed, survey, within

log = logging.getLogger(__name__)

T = TypeVar("T")
ATTEMPTS = 3


def pulled(connection: Connection) -> tuple[Tables, Manifest, Tables]:
    """The graph, the manifest that it was loaded with, and the keys of the deleted rows."""

    def read() -> tuple[Load, Tables, Tables]:
        load = finished_load(connection)
        return load, *survey(connection, load)

    (load, held, ledger), _ = while_still(connection, read)
    _record(connection, load, held, ledger)
    nodes, edges = map(deleted, held, ledger)
    gone = Tables(nodes[["id"]], edges.loc[edges["relation"] != RVS, EDGE_KEY])
    return tables_of(held, load.manifest.weights), load.manifest, gone


def while_still(connection: Connection, read: Callable[[], T]) -> tuple[T, str]:
    """What `read` gives while nobody edits the network, and the network's state meanwhile."""
    query = f"{shared_part('state')} RETURN state"
    after = connection.row(query)["state"]
    for _ in range(ATTEMPTS):
        before, found, after = after, read(), connection.row(query)["state"]
        if before == after:
            return found, after
    raise Unavailable(f"The network at {connection.uri} is being edited. Try again when it is not.")


def _record(connection: Connection, load: Load, held: Tables, ledger: Tables) -> None:
    """Enter the rows that users have made, so that deleting them later counts as an edit."""
    both = [
        pd.concat([known, entries(rows[~within(rows, known) & ~rows.index.duplicated()], THEIRS)])
        for rows, known in zip(held, ledger, strict=True)
    ]
    if sum(map(len, both)) > sum(map(len, ledger)):
        query = cypher(__package__, "unchanged") + cypher(__package__, "write_ledger")
        try:
            connection.write(query, serial=load.serial, ledger=packed(Tables(*both)))
        except Refused as error:
            log.warning("%s So if these edits are deleted there, a load will restore them.", error)
