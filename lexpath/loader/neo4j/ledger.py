"""The ledger: each node and edge that a database is known to have held, kept in the database.

Without it, a row that a user has deleted would look like one that is new in the network.
"""

from contextlib import suppress
from io import BytesIO
from typing import Any

import pandas as pd

from lexpath.errors import LexpathError
from lexpath.graph.manifest import Manifest
from lexpath.graph.tables import EDGE_KEY, WORDNET, Tables, among
from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.contents import read_contents
from lexpath.graphdb.schema import Load
from lexpath.storage.home import network_folder
from lexpath.storage.networks import network_names, open_snapshot

LOADED = 0  # a load wrote it, with these details
PENDING = 1  # a load set out to write or delete it, and may not have come that far
THEIRS = 2  # a user has made, changed or deleted it
DETAILS = ["rank", "count", "epmi", "text"]  # what `loaded` does not vouch for
_PART = 2**18  # bytes on one node, few enough for Browser to show


def keyed(tables: Tables) -> Tables:
    """Indexed by a hash of the node's id or the edge's key, so that rows are quick to match."""
    return Tables(*(
        rows.set_axis(pd.util.hash_pandas_object(rows[key], index=False).to_numpy())
        for rows, key in zip(tables, (["id"], EDGE_KEY), strict=True)
    ))  # fmt: skip


def entries(rows: pd.DataFrame, state: Any) -> pd.DataFrame:
    return rows.filter(["id", *EDGE_KEY, *DETAILS]).assign(state=state)


def within(rows: pd.DataFrame, others: pd.DataFrame) -> Any:
    return rows.index.isin(others.index)


def touching(edges: pd.DataFrame, ids: Any) -> Any:
    return among(edges["source"], ids) | among(edges["target"], ids)


def survey(
    connection: Connection, load: Load | None, coming: Manifest | None = None
) -> tuple[Tables, Tables]:
    """A database's contents and its ledger, both keyed. Here `ours` knows of every edit.

    `coming` is the network about to be loaded, which stands in for a load that left no manifest.
    """
    held = keyed(read_contents(connection, load))
    if (held.nodes["loaded"] < 0).all():  # whoever deletes everything wants a fresh start
        ledger = Tables(*(entries(rows.iloc[:0], LOADED) for rows in held))
    else:
        ledger = _read(connection) or _assumed(held, load, load.manifest if load else coming)
    return Tables(*map(_checked, held, ledger)), ledger


def deleted(held: pd.DataFrame, ledger: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(ledger[(ledger["state"] != PENDING) & ~within(ledger, held)])


def packed(ledger: Tables) -> list[dict[str, Any]]:
    """The properties of the ledger's nodes: a Parquet file for each table, in parts."""
    parts = []
    for table, rows in zip(Tables._fields, ledger, strict=True):
        file = rows.to_parquet(
            index=False, compression="zstd", row_group_size=2**24, dictionary_pagesize_limit=2**26
        )
        parts += [
            {
                "table": table,
                "start": start,
                "size": len(file),
                "bytes": file[start : start + _PART],
            }
            for start in range(0, len(file), _PART)
        ]
    return parts


def _read(connection: Connection) -> Tables | None:
    rows = connection.rows(cypher(__package__, "read_ledger"))
    files = {table: file for table, size, parts in rows if len(file := b"".join(parts)) == size}
    if len(files) < len(Tables._fields):
        return None
    return keyed(Tables(*(pd.read_parquet(BytesIO(files[table])) for table in Tables._fields)))


def _checked(held: pd.DataFrame, ledger: pd.DataFrame) -> pd.DataFrame:
    entered = ledger.reindex(held.index)
    details = held.filter(DETAILS).columns
    unchanged = (entered["state"] == LOADED) & (entered[details] == held[details]).all(axis=1)
    ours = (held["ours"] & (unchanged | (entered["state"] == PENDING))).to_numpy(copy=True)
    ours[ours] = ~held.index[ours].duplicated()  # the second of two is a user's copy
    return held.assign(ours=ours)


def _assumed(held: Tables, load: Load | None, manifest: Manifest | None) -> Tables:
    """For a database with no ledger, from its marks and from the same wordnet on this machine."""
    nodes, edges = (rows[rows["ours"] & ~rows.index.duplicated()] for rows in held)
    ledger = Tables(entries(nodes, LOADED), entries(edges, LOADED))
    wordnet = _wordnet_of(manifest) if manifest else None
    if not wordnet:
        return ledger
    edited = held.nodes[~held.nodes["ours"] & (held.nodes["loaded"] >= 0)]
    renamed = edited["id"][~within(edited, wordnet.nodes) & (edited["origin"] == WORDNET)]
    ledger = ledger._replace(edges=ledger.edges[~touching(ledger.edges, renamed)])
    # What the database lacks was deleted, if its totals fall short by as much.
    marked = held.edges[held.edges["loaded"].notna() & ~touching(held.edges, renamed)]
    if not load or (~within(wordnet.edges, held.edges)).sum() > load.totals[1] - len(marked):
        wordnet = Tables(*(a[within(a, b)] for a, b in zip(wordnet, held, strict=True)))
    return Tables(*(
        pd.concat([entries(known, LOADED), rows[~within(rows, known)]])
        for known, rows in zip(wordnet, ledger, strict=True)
    ))  # fmt: skip


def _wordnet_of(manifest: Manifest) -> Tables | None:
    for name in sorted(network_names(), key=lambda name: name != manifest.name):
        with suppress(LexpathError):
            snapshot = open_snapshot(network_folder(name))
            if snapshot and snapshot.manifest.wordnet == manifest.wordnet:
                nodes, edges = snapshot.tables()
                others = nodes["id"][nodes["origin"] != WORDNET]
                edges = edges[(edges["origin"] == WORDNET) & ~touching(edges, others)]
                return keyed(Tables(nodes[nodes["origin"] == WORDNET], edges.assign(epmi=0.0)))
    return None
