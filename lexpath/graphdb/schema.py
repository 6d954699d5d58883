"""How a network is stored in Neo4j.

A node that a load wrote has `loaded`, a checksum of what it says; a relationship has it too, a copy
of its weight. Whatever lacks `loaded` or differs from it is a user's own, and no load touches it.

The manifest is kept on one of the network's words, so that there is no third kind of node.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from lexpath.errors import Unavailable, UnknownFormat
from lexpath.graph.manifest import Manifest, digest
from lexpath.graph.relations import RELATIONS
from lexpath.graph.weights import HEAVIEST, LIGHTEST, TICKS
from lexpath.graphdb.connection import Connection, cypher
from lexpath.runtime.types import Floats
from lexpath.text.words import pos_of_synset

FORMAT = 1
RVS = "rvs"
_RELATION_OF_TYPE = {name.upper(): name for name in (*RELATIONS, RVS)}


class Load(NamedTuple):
    """What the last load wrote, or set out to write."""

    manifest: Manifest
    totals: list[int]  # of nodes, of relationships, and of the ranks and counts of senses
    finished: bool


def relation_of(type: str) -> str:
    """The relation that a relationship type stands for. A user's own type is "related to"."""
    return _RELATION_OF_TYPE.get(type, "also_see")


def node_checksum(id: str, kind: str, label: str, gloss: str) -> int:
    return crc32(f"{id}\0{kind}\0{label}\0{gloss}".encode())


def usable_weights(stated: Any, standard: Any) -> Floats:
    """What relationships cost, whatever a user has written. NaN stands for no weight."""
    weights = np.where(np.isnan(stated), standard, stated).clip(LIGHTEST, HEAVIEST)
    return np.asarray(np.floor(weights * TICKS + 0.5) / TICKS)  # halves go up, as in Cypher


def filled_ranks(ranks: Mapping[str, int]) -> dict[str, int]:
    """The ranks of one word's synsets. A sense that a user gave none comes after the others."""
    filled = {synset: rank for synset, rank in ranks.items() if rank > 0}
    for synset in sorted(ranks.keys() - filled.keys()):
        pos = pos_of_synset(synset)
        filled[synset] = 1 + max(
            (r for s, r in filled.items() if pos_of_synset(s) == pos), default=0
        )
    return filled


def state_of(connection: Connection) -> str:
    """A token that changes with every write to the database, and differs between databases."""
    with connection.session() as session:
        session.run("RETURN 1").consume()
        # A bookmark names the last committed transaction, which nothing else does on Community.
        return digest(sorted(session.last_bookmarks().raw_values))


def last_load(connection: Connection) -> Load | None:
    for row in connection.rows(cypher(__package__, "manifest")):
        if row["format"] != FORMAT:
            raise UnknownFormat(
                f"Neo4j at {connection.uri} holds a network of format version {row['format']}, "
                f"and this release of lexpath reads version {FORMAT}. Upgrade lexpath."
            )
        return Load(Manifest.from_dict(json.loads(row["manifest"])), row["totals"], row["finished"])
    return None


def finished_load(connection: Connection) -> Load:
    """The last load, if the database may be served."""
    load = last_load(connection)
    if load is None:
        raise Unavailable(
            f"Neo4j at {connection.uri} is empty: it holds no network. Run `lexpath neo4j load`."
        )
    if not load.finished:
        raise Unavailable(
            f"Neo4j at {connection.uri} is being loaded, or its load was interrupted. "
            "Wait, or run `lexpath neo4j load` again."
        )
    return load
