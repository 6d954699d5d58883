"""A network as arrays, and its round trip to node and edge tables."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from lexpath.graph.adjacency import Edges, Graph, edge_keys, make_graph
from lexpath.graph.manifest import Manifest, digest
from lexpath.graph.relations import RELATION_CODES, RELATION_NAMES
from lexpath.graph.strings import HashIndex, Strings
from lexpath.results import Node
from lexpath.runtime.types import Array
from lexpath.text.words import POS, fold, pos_of_synset, word_label

if TYPE_CHECKING:
    import pandas as pd

NODE_COLUMNS = ["id", "kind", "label", "gloss", "added"]
EDGE_KEY = ["source", "target", "relation"]
EDGE_COLUMNS = [*EDGE_KEY, "weight", "rank", "count", "added"]
_POS_OF_BITS = ["".join(p for i, p in enumerate(POS) if bits >> i & 1) for bits in range(16)]


class Tables(NamedTuple):
    """A network as two frames, with NODE_COLUMNS and EDGE_COLUMNS.

    `gloss` is empty for a word. `rank` and `count` are 0 but on sense edges from a word to its
    synset. `added` marks a user's own rows, which a rebuild keeps. No two edges have the same
    source, target and relation.
    """

    nodes: pd.DataFrame
    edges: pd.DataFrame


class Snapshot:
    """Nodes are numbered in an order that suits the search; `number` and `ids` translate."""

    def __init__(self, arrays: Mapping[str, Array], manifest: Manifest) -> None:
        self.arrays = arrays
        self.manifest = manifest
        self.graph = Graph(*(arrays[name] for name in Graph._fields))
        self.ids = Strings(arrays, "ids")
        self.labels = Strings(arrays, "labels")  # empty where it follows from a word's id
        self.glosses = Strings(arrays, "glosses")
        self.is_word = arrays["is_word"]
        self.pos_bits = arrays["pos_bits"]  # bit i stands for POS[i]
        # The senses of word w are sense_starts[w] up to sense_starts[w + 1], by POS and rank.
        self.sense_starts = arrays["sense_starts"]
        self.sense_synsets = arrays["sense_synsets"]
        self.sense_ranks = arrays["sense_ranks"]
        self.sense_counts = arrays["sense_counts"]
        self._by_id = HashIndex(arrays, "by_id")
        self._by_key = HashIndex(arrays, "by_key")

    def __len__(self) -> int:
        return len(self.ids)

    def number(self, id: str) -> int | None:
        for number in self._by_id.candidates(id):
            if self.ids[number] == id:
                return number
        return None

    def known_number(self, id: str) -> int:
        number = self.number(id)
        if number is None:
            raise KeyError(id)
        return number

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Every id's number, for bulk work."""
        return {id: number for number, id in enumerate(self.ids.tolist())}

    def words_folding_to(self, key: str) -> list[tuple[str, str]]:
        """Each such word's id and parts of speech."""
        words = []
        for number in self._by_key.candidates(key):
            id = self.ids[number]
            if self.is_word[number] and (id == key or fold(id) == key):
                words.append((id, self.pos(number)))
        return sorted(words)

    def node(self, number: int) -> Node:
        id, label = self.ids[number], self.labels[number]
        if self.is_word[number]:
            return Node(id, "word", label or word_label(id))
        return Node(id, "synset", label, self.glosses[number])

    def pos(self, number: int) -> str:
        return _POS_OF_BITS[int(self.pos_bits.item(number))]

    def tables(self) -> Tables:
        import pandas as pd

        ids = pd.array(self.ids.tolist(), dtype="str")
        labels = zip(ids.tolist(), self.labels.tolist(), strict=True)
        nodes = {
            "id": ids,
            "kind": np.where(self.is_word, "word", "synset"),
            "label": [label or word_label(id) for id, label in labels],
            "gloss": self.glosses.tolist(),
            "added": self.arrays["node_added"],
        }
        edges = self.graph.edges()
        keys = edge_keys(edges.sources, edges.targets, edges.relations)
        words = np.repeat(np.arange(len(self)), np.diff(self.sense_starts))
        sense_keys = edge_keys(words, self.sense_synsets, RELATION_CODES["sense"])
        sense_of_edge = pd.Index(sense_keys).get_indexer(pd.Index(keys))  # -1 picks the 0 below
        columns = {
            "source": ids.take(edges.sources),
            "target": ids.take(edges.targets),
            "relation": pd.array(RELATION_NAMES, dtype="str").take(edges.relations),
            "weight": edges.weights,
            "rank": np.append(self.sense_ranks, 0)[sense_of_edge],
            "count": np.append(self.sense_counts, 0)[sense_of_edge],
            "added": np.isin(keys, self.arrays["added_edges"]),
        }
        return Tables(pd.DataFrame(nodes), pd.DataFrame(columns))


def make_snapshot(tables: Tables, manifest: Manifest) -> Snapshot:
    """A snapshot in memory. The same rows, in any order, give the same arrays and the same id."""
    import pandas as pd

    # Busy nodes come first, so that most of a search stays within a small part of memory.
    degrees = tables.edges["target"].value_counts().reindex(tables.nodes["id"], fill_value=0)
    nodes = tables.nodes.assign(order=-degrees.to_numpy()).sort_values(["order", "id"])
    numbers = pd.Series(np.arange(len(nodes), dtype=np.int32), index=nodes["id"])
    edges = Edges(
        _looked_up(tables.edges["source"], numbers),
        _looked_up(tables.edges["target"], numbers),
        _looked_up(tables.edges["relation"], pd.Series(RELATION_CODES, dtype=np.uint8)),
        tables.edges["weight"].to_numpy(float),
    )
    arrays = {**_node_arrays(nodes), **make_graph(len(nodes), edges)._asdict()}
    arrays |= _sense_arrays(nodes, edges, tables.edges)
    added = tables.edges["added"].to_numpy(bool)
    arrays["added_edges"] = np.sort(edge_keys(*edges[:3])[added])
    content = {name: xxh3_64_hexdigest(array.tobytes()) for name, array in arrays.items()}
    id = digest([content, asdict(manifest.weights.scale), manifest.corpus, manifest.irregular])
    for array in arrays.values():
        array.flags.writeable = False  # as when mapped, so that the kernels compile only once
    return Snapshot(arrays, replace(manifest, id=id))


def _looked_up(column: pd.Series, table: pd.Series) -> Array:
    codes, distinct = column.factorize()
    return np.asarray(table.loc[list(distinct)].to_numpy()[codes])


def _node_arrays(nodes: pd.DataFrame) -> dict[str, Array]:
    ids = nodes["id"].tolist()
    is_word = (nodes["kind"] == "word").to_numpy(bool, copy=True)
    plain = is_word & (nodes["label"] == [word_label(id) for id in ids])
    return {
        **Strings.pack("ids", ids),
        **Strings.pack("labels", nodes["label"].mask(plain, "").tolist()),
        **Strings.pack("glosses", nodes["gloss"].tolist()),
        **HashIndex.pack("by_id", ids),
        **HashIndex.pack("by_key", [fold(id) for id in ids]),
        "is_word": is_word,
        "node_added": nodes["added"].to_numpy(bool, copy=True),
    }


def _sense_arrays(nodes: pd.DataFrame, edges: Edges, table: pd.DataFrame) -> dict[str, Array]:
    is_word = (nodes["kind"] == "word").to_numpy(bool)
    synset_pos = np.array([POS.index(pos_of_synset(id)) for id in nodes["id"].tolist()], int)
    is_sense = edges.relations == RELATION_CODES["sense"]
    rows = np.flatnonzero(is_sense & is_word[edges.sources] & ~is_word[edges.targets])
    ranks = table["rank"].to_numpy(np.int32)
    synsets = edges.targets[rows]
    rows = rows[np.lexsort((synsets, ranks[rows], synset_pos[synsets], edges.sources[rows]))]
    words, synsets = edges.sources[rows], edges.targets[rows]
    pos_bits = np.where(is_word, 0, 1 << synset_pos).astype(np.uint8)
    np.bitwise_or.at(pos_bits, words, pos_bits[synsets])
    return {
        "pos_bits": pos_bits,
        "sense_starts": np.searchsorted(words, np.arange(len(nodes) + 1)).astype(np.int32),
        "sense_synsets": synsets,
        "sense_ranks": ranks[rows],
        "sense_counts": table["count"].to_numpy(np.int32)[rows],
    }
