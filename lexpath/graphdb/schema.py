"""How a network is stored in Neo4j, beside whatever else its users keep there.

The network's nodes are those that match NODE, whoever made them, and its edges are the
relationships between two of them. All else in the database is invisible to lexpath.

A node that a load wrote has `loaded`, a checksum of what it says; a relationship has it too, a copy
of its weight. Whatever lacks `loaded` or differs from it is a user's own, and no load touches it.

Format 1 kept the manifest on a word and had no ledger. Format 2 gives both nodes of their own.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from lexpath.errors import Unavailable
from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import FACTS, RELATIONS
from lexpath.graph.tables import SOURCES, WORDNET, YOURS
from lexpath.graph.weights import HEAVIEST, LIGHTEST, TICKS
from lexpath.graphdb.connection import Connection, cypher
from lexpath.results import Node
from lexpath.runtime.types import Floats
from lexpath.storage.formats import check_version
from lexpath.text.words import POS, pos_of_synset, word_label

FORMAT = 2
NODE, WORD = "Concept&(Word|Synset)", "Concept&Word"
RVS = "rvs"
_RELATION_OF_TYPE = {name.upper(): name for name in (*RELATIONS, RVS) if name not in FACTS}


class Load(NamedTuple):
    """What the last load wrote, or set out to write."""

    manifest: Manifest
    totals: list[int]  # of the network: see `Rows.totals`
    finished: bool
    serial: str  # changes with each write of a load; empty in format 1
    bare_words: bool  # some words have no label but Concept, as format 1 allowed

    def query(self, text: str) -> str:
        """A query that spells labels as NODE and WORD do, as this database needs it."""
        if not self.bare_words:
            return text
        return text.replace(NODE, "Concept").replace(WORD, "Concept&!Synset")

    @property
    def facts(self) -> list[str]:
        return fact_types(self.manifest)

    def relation_of(self, type: str, has_text: bool = True) -> str:
        return relation_of(type, has_text, self.manifest.relations)


def fact_types(manifest: Manifest) -> list[str]:
    return [name.upper() for name in (*FACTS, *manifest.relations)]


def relation_of(type: str, has_text: bool = True, brought: Sequence[str] = ()) -> str:
    """The relation that a relationship stands for. A user's own type is "related to".

    A user's type may be named like a fact's, such as HAS, but only a fact has a `text`.
    """
    facts = (name for name in (*FACTS, *brought) if has_text and name.upper() == type)
    return _RELATION_OF_TYPE.get(type) or next(facts, "also_see")


def node_checksum(id: str, kind: str, label: str, gloss: str, lemmas: str, pos: str) -> int:
    """Format 1 had no lemmas or part of speech, so its checksums still hold."""
    return crc32(f"{id}\0{kind}\0{label}\0{gloss}{lemmas}{pos}".encode())


def node_of(fields: Mapping[str, Any]) -> Node:
    """From a node's properties, and `synset` for its label. A user's may have only an id."""
    id, kind = fields["id"], "synset" if fields["synset"] else "word"
    label, gloss, pos = (str(fields[name] or "") for name in ("label", "gloss", "pos"))
    lemmas = tuple(map(str, fields["lemmas"])) if isinstance(fields["lemmas"], list) else ()
    edited = fields["loaded"] != node_checksum(id, kind, label, gloss, "\t".join(lemmas), pos)
    origin = YOURS if edited or fields["added"] else fields["origin"] or WORDNET
    origin = SOURCES.get(origin, origin)
    label = label or word_label(id)
    if kind == "word":
        return Node(id, "word", label, source=origin)
    pos = pos if pos in tuple(POS) else pos_of_synset(id)
    return Node(id, "synset", label, gloss, lemmas or tuple(label.split(", ")), pos, origin)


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


def last_load(connection: Connection) -> Load | None:
    for row in connection.rows(cypher(__package__, "manifest")):
        check_version(row["format"], FORMAT, f"Neo4j at {connection.uri}")
        manifest = Manifest.from_dict(json.loads(row["manifest"]))
        bare_words = row["format"] == 1 and bool(connection.rows(cypher(__package__, "bare_words")))
        return Load(manifest, row["totals"], row["finished"], row["serial"], bare_words)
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
