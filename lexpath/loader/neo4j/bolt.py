"""Loading and unloading any server over Bolt, by writing only what differs."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

import pandas as pd

from lexpath.errors import Unavailable
from lexpath.graph.manifest import Manifest
from lexpath.graph.tables import YOURS, Tables
from lexpath.graphdb.connection import Connection, NoGds, cypher
from lexpath.graphdb.schema import Load, last_load
from lexpath.loader.neo4j.changes import Changes, changes_between, from_elsewhere
from lexpath.loader.neo4j.ledger import LOADED, deleted, entries, keyed, survey, touching, within
from lexpath.loader.neo4j.rows import (
    EDGE_PROPERTIES,
    NODE_PROPERTIES,
    NetworkRows,
    manifest_properties,
)
from lexpath.loader.neo4j.writer import BatchWriter

log = logging.getLogger(__name__)

ATTEMPTS = 10  # to begin, while other loads keep changing the database


class Outcome(NamedTuple):
    changes: int  # nodes and relationships written or deleted
    removed: list[str]  # the words within those deleted
    kept: list[str]  # words that another network has added
    left_out: int  # nodes and relationships of the network that users have deleted


def load(
    connection: Connection,
    rows: NetworkRows,
    removed: Collection[str] = (),
    *,
    prune: bool = False,
    restore: bool = False,
) -> Outcome:
    """Make the database hold the network. `removed` are the ids that were taken out of it."""
    wanted, properties = keyed(Tables(rows.nodes, rows.edges)), rows.properties()
    for _ in range(ATTEMPTS):
        earlier = last_load(connection)
        if earlier is None:
            _check_room(connection, rows)
        elif earlier.bare_words:
            connection.write(cypher(__package__, "label_bare_words"))
        held, ledger = _survey(connection, earlier, rows.manifest)
        if restore:
            ledger = Tables(
                *(b[~within(b, deleted(a, b))] for a, b in zip(held, ledger, strict=True))
            )
        kept = None if prune else from_elsewhere(held, wanted, removed)
        if kept and earlier and earlier.manifest.wordnet != rows.manifest.wordnet:
            _check_none(kept, earlier)
            kept = None
        nodes, edges = changes_between(held, ledger, wanted, kept)
        kept_words = _words(kept.nodes[~within(kept.nodes, wanted.nodes)]) if kept else []
        size, left_out = nodes.size + edges.size, nodes.left_out + edges.left_out
        outcome = Outcome(size, _words(nodes.dropped), kept_words, left_out)
        if not size and earlier and earlier.finished and _has(connection, properties):
            return outcome
        _announce_removal(nodes, edges)
        _run_each(connection, "indexes")
        writer = BatchWriter(connection)
        if writer.begin(
            earlier, properties, Tables(*(c.ledger_meanwhile() for c in (nodes, edges)))
        ):
            writer.apply(nodes, edges, "Loading Neo4j")
            writer.finish(Tables(nodes.ledger, edges.ledger))
            return outcome
    raise _busy(connection)


def adopt_import(connection: Connection, rows: NetworkRows) -> None:
    """Finish the load of a database that the bulk importer has just made from these rows."""
    _run_each(connection, "indexes")
    writer = BatchWriter(connection)
    ledger = Tables(entries(rows.nodes, LOADED), entries(rows.edges, LOADED))
    if not writer.begin(None, rows.properties(), ledger):
        raise _busy(connection)
    writer.finish()


def unload(connection: Connection) -> tuple[int, int]:
    """Delete what loads wrote. Returns how many rows went, and how many of their nodes stay."""
    earlier = last_load(connection)
    held, ledger = _survey(connection, earlier)
    nodes, edges = changes_between(held, ledger, Tables(*(rows.iloc[:0] for rows in held)))
    properties = manifest_properties(earlier.manifest, earlier.totals) if earlier else {}
    writer = BatchWriter(connection)
    if not writer.begin(
        earlier, properties, Tables(*(c.ledger_meanwhile() for c in (nodes, edges)))
    ):
        raise _busy(connection)
    gone = writer.apply(nodes, edges, "Unloading Neo4j")
    writer.write("forget")
    _run_each(connection, "drop_indexes")
    with suppress(NoGds):
        connection.rows(cypher(__package__, "drop_projections"))
    return gone, connection.row(cypher(__package__, "census"))["loaded"]


def _survey(
    connection: Connection, earlier: Load | None, coming: Manifest | None = None
) -> tuple[Tables, Tables]:
    """Format 1 let a user's Concept stand in for our node of the same id, which is no deletion."""
    held, (nodes, edges) = survey(
        connection, earlier and earlier._replace(bare_words=False), coming
    )
    taken = [row["id"] for row in connection.rows(cypher(__package__, "taken_over"))]
    return held, Tables(nodes[~nodes["id"].isin(taken)], edges[~touching(edges, taken)])


def _check_room(connection: Connection, rows: NetworkRows) -> None:
    """Refuse a database in which the network and its users' data could not be kept apart."""
    refusal = f"Nothing was written to Neo4j at {connection.uri}."
    census = connection.row(cypher(__package__, "census"))
    if census["nodes"] and not census["loaded"]:
        raise Unavailable(
            f"{refusal} It has nodes with both the label Concept and the label Word or Synset, "
            "and lexpath would take them for its own. Relabel them, or use another database."
        )
    labels = [
        "Concept",
        "Word",
        "GlossWord",
        "Synset",
        *map(str.upper, rows.edges["relation"].unique()),
    ]
    query, written = cypher(__package__, "constraints"), [*NODE_PROPERTIES, *EDGE_PROPERTIES]
    for name, label in connection.rows(query, labels=labels, properties=written):
        raise Unavailable(
            f"{refusal} Your constraint {name!r} on {label} would also hold for lexpath's {label}, "
            "so that either could block the other's writes. Move it to a label or type that only "
            "your data has, or use another database."
        )


def _check_none(kept: Tables, earlier: Load) -> None:
    """Synset ids differ between wordnets, so additions cannot stay where they hang."""
    if words := _words(kept.nodes):
        raise Unavailable(
            f"Nothing was changed. Neo4j holds {earlier.manifest.wordnet} with added words that "
            f"this network lacks: {first_of(words)}. Keep them with `lexpath neo4j pull`, or "
            "remove them with `lexpath neo4j load --prune`."
        )


def _announce_removal(nodes: Changes, edges: Changes) -> None:
    if len(nodes.dropped) or len(edges.dropped):
        words = _words(nodes.dropped.sort_values("origin", key=lambda origin: origin != YOURS))
        log.warning(
            "Removing what an earlier load wrote and this network lacks: %s, %s and %s.",
            f"{len(words):,} words ({first_of(words)})" if words else "no words",
            f"{len(nodes.dropped) - len(words):,} synsets",
            f"{len(edges.dropped):,} relationships",
        )


def first_of(words: list[str], most: int = 10) -> str:
    return ", ".join(words[:most] + ["..."] * (len(words) > most))


def _words(nodes: pd.DataFrame) -> list[str]:
    return list(nodes["label"][nodes["kind"] == "word"])


def _has(connection: Connection, properties: dict[str, object]) -> bool:
    return bool(connection.rows(cypher(__package__, "has_manifest"), properties=properties))


def _run_each(connection: Connection, name: str) -> None:
    for statement in cypher(__package__, name).split(";"):
        connection.write(statement)


def _busy(connection: Connection) -> Unavailable:
    return Unavailable(f"Another load of Neo4j at {connection.uri} is under way. Try again later.")
