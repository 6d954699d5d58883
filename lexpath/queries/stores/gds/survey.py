"""One pass over the network in a database, which tells whether any of it has changed."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from neo4j import Record
from xxhash import xxh3_64_hexdigest

from lexpath.graph.manifest import digest
from lexpath.graph.strings import HashIndex, Strings
from lexpath.graphdb.connection import Connection, NoGds, Refused, cypher
from lexpath.graphdb.schema import Load, usable_weights
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived
from lexpath.storage.home import cache_folder
from lexpath.text.words import fold

LARGE = 100_000  # relationships
_ANY_TYPE = re.compile(r"\$any\(\$(?P<parameter>\w+)\)(?P<rest>\S*)(?P<scan> // by type)?")

Counts = Counter[tuple[str, str, str]]
"""Neo4j's own counts, by type, place and label, as counts.cypher gives them."""


class Tally(NamedTuple):
    """The relationships of one type, or under "" all the facts."""

    total: int
    intact: int  # those whose weight is as it was loaded
    lightest: float | None
    checksum: int


class Survey:
    """What a pass found, and a directory of the nodes. All of it is in `arrays`, to be cached."""

    def __init__(self, load: Load, arrays: Mapping[str, Array]) -> None:
        self.load, self.arrays = load, arrays
        summary = json.loads(arrays["summary"].tobytes())
        self.nodes_checksum, tallies, self.unshared, self.has_gds = summary
        self.tallies = {type: Tally(*tally) for type, tally in sorted(tallies.items())}
        checksums = {type: (tally.total, tally.checksum) for type, tally in self.tallies.items()}
        self.fingerprint = digest(
            [load.manifest.id, load.manifest.name, load.serial, self.nodes_checksum, checksums]
        )
        self.ids, self.is_word = Strings(arrays, "ids"), arrays["is_word"]
        self.numbers = arrays["numbers"]  # Neo4j's own, which GDS knows nodes by; they ascend
        self._index = HashIndex(arrays, "by_key")

    def words_folding_to(self, key: str) -> list[str]:
        ids = (self.ids[place] for place in self._index.candidates(key) if self.is_word[place])
        return sorted(id for id in ids if fold(id) == key)

    def number(self, id: str) -> int | None:
        places = (*self._index.candidates(fold(id)), *self._index.candidates(id))
        return next((int(self.numbers[place]) for place in places if self.ids[place] == id), None)

    def word(self, number: int) -> str | None:
        """The id of the node with this number, if it is a word."""
        place = min(int(self.numbers.searchsorted(number)), len(self.numbers) - 1)
        return self.ids[place] if self.numbers[place] == number and self.is_word[place] else None


def surveyed(
    connection: Connection, load: Load, counts: Counts | None, earlier: Survey | None
) -> dict[str, Array]:
    """The arrays of a Survey. An `earlier` one lends its directory, if the nodes are the same."""
    types, unshared = ask(connection, load, "types")[0]["types"], _unshared(counts)
    if counts is not None:  # the users' own types may have far more relationships than ours
        types = [type for type in types if load.bare_words or min(_at_our_labels(counts, type))]
    apart = [type for type in ("SENSE", "RVS", "GLOSS", "INVERSE_GLOSS") if type in types]

    def tally(types: list[str]) -> list[Record]:
        scan, alone = partial(ask, connection, load, types=types), set(types) <= set(unshared)
        if alone and types in (["GLOSS"], ["INVERSE_GLOSS"]):
            standard = float(usable_weights(np.nan, load.manifest.weights.of(types[0].lower())))
            return scan("survey_glosses", type=types[0], standard=standard)
        query = "survey_associates" if types == ["RVS"] else "survey_edges"
        return scan(query, unshared=alone, facts=load.facts)

    with ThreadPoolExecutor(2) as pool:  # Community edition gives each query one thread
        scans = pool.map(tally, [sorted(set(types) - set(apart)), *([type] for type in apart)])
        nodes = ask(connection, load, "survey_nodes")[0]
        checksum = xxh3_64_hexdigest(repr(nodes.values()).encode())
        same = earlier and earlier.nodes_checksum == checksum
        directory = earlier.arrays if earlier and same else _directory(connection, load, nodes)
        tallies = {type: rest for rows in scans for type, *rest in rows if rest[0]}
    summary = json.dumps([checksum, tallies, unshared, _has_gds(connection)])
    return {**directory, "summary": np.frombuffer(summary.encode(), np.uint8)}


def read_counts(connection: Connection) -> Counts | None:
    """None if this user may not read them."""
    with suppress(Refused):
        rows = connection.rows(cypher(__package__, "counts"))
        return Counter({(type, place, label): count for type, place, label, count in rows})
    return None


def ask(connection: Connection, load: Load, name: str, /, **parameters: Any) -> list[Record]:
    """The rows of the query in cypher/`name`.cypher."""

    def spelt_out(match: re.Match[str]) -> str:
        """Neo4j passes over other types unread only if the query itself names the wanted ones."""
        types = parameters[match["parameter"]] or ["NO_TYPE"]
        if not all(type.isascii() and type.isidentifier() for type in types):
            return match[0]  # a user's text never becomes Cypher
        names = [f"`{type}`" for type in types]
        hints = [f" USING SCAN edge:{name}" for name in names if match["scan"]]
        return "|".join(names) + match["rest"] + "".join(hints)

    query = _ANY_TYPE.sub(spelt_out, load.query(cypher(__package__, name)))
    return connection.rows(query, **parameters)


def kept(
    connection: Connection, name: str, key: str, prepare: Callable[[], Mapping[str, Array]]
) -> Mapping[str, Array]:
    """Arrays that are prepared once for all processes. Only those of the last key stay."""
    owner = f"neo4j-{digest(connection.uri)}/{name}"
    for folder in cache_folder(owner).glob("*/"):
        if folder.name != key:
            shutil.rmtree(folder, ignore_errors=True)
    return derived(f"{owner}/{key}", name, prepare)


def _at_our_labels(counts: Counts, type: str) -> Iterator[int]:
    """Four upper bounds on how many relationships of a type are the network's."""
    for end in ("start", "end"):
        yield counts[type, end, "Concept"]
        yield counts[type, end, "Word"] + counts[type, end, "Synset"]


def _unshared(counts: Counts | None) -> list[str]:
    """The large types whose every relationship joins two of the network's nodes."""
    return sorted(
        type
        for (type, place, _), total in (counts or {}).items()
        if counts and type and not place and total >= LARGE
        if set(_at_our_labels(counts, type)) == {total}
    )


def _directory(connection: Connection, load: Load, nodes: Record) -> dict[str, Array]:
    ids, is_word = nodes["ids"], nodes["is_word"]
    if len({id for id in ids if isinstance(id, str)}) < len(ids):
        from lexpath.graphdb.contents import read_nodes

        read_nodes(connection, load)  # raises the error that says what to mend
    keys = [fold(id) if word else id for id, word in zip(ids, is_word, strict=True)]
    columns = {"numbers": np.array(nodes["numbers"], np.int64), "is_word": np.array(is_word, bool)}
    return columns | Strings.pack("ids", ids) | HashIndex.pack("by_key", keys)


def _has_gds(connection: Connection) -> bool:
    try:
        return bool(connection.rows("RETURN gds.version()"))
    except (NoGds, Refused):  # it may be there, but not for this user
        return False
