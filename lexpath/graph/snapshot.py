"""A network as arrays, and its round trip to node and edge tables."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from lexpath import limits
from lexpath.graph.adjacency import Edges, Graph, edge_keys, make_graph
from lexpath.graph.manifest import Manifest, digest
from lexpath.graph.relations import RELATION_CODES, RELATION_NAMES, is_fact
from lexpath.graph.strings import HashIndex, Strings
from lexpath.graph.tables import BETWEEN_LEMMAS, ORIGINS, SOURCES, WORDNET, Tables, complete
from lexpath.results import Node, Sense
from lexpath.runtime.types import Array
from lexpath.text.terms import Term
from lexpath.text.words import POS, fold, word_label

if TYPE_CHECKING:
    import pandas as pd

_POS_OF_BITS = ["".join(p for i, p in enumerate(POS) if bits >> i & 1) for bits in range(16)]
_REMEMBERED = 2**17  # nodes


class Snapshot:
    """Nodes are numbered in an order that suits the search; `number` and `ids` translate."""

    def __init__(self, arrays: Mapping[str, Array], manifest: Manifest) -> None:
        self.arrays = arrays
        self.manifest = manifest
        self.graph = Graph(*(arrays[name] for name in Graph._fields))
        self.ids = Strings(arrays, "ids")
        self.labels = Strings(arrays, "labels")  # empty where it follows from a word's id
        self.glosses = Strings(arrays, "glosses")
        self.origins = arrays["origins"]  # places in ORIGINS
        self.is_word = arrays["is_word"]
        self.pos_bits = arrays["pos_bits"]  # bit i stands for POS[i]
        # The senses of word w are sense_starts[w] up to sense_starts[w + 1], by POS and rank.
        self.sense_starts = arrays["sense_starts"]
        self.sense_synsets = arrays["sense_synsets"]
        self.sense_ranks = arrays["sense_ranks"]
        self.sense_counts = arrays["sense_counts"]
        # Facts lie outside the graph, so that they cost a search nothing. They go by source.
        self.facts = Edges(*(arrays[f"fact_{name}"] for name in Edges._fields))
        self.fact_texts = Strings(arrays, "fact_texts")
        self.relation_names = (*RELATION_NAMES, *manifest.relations)
        self.node = lru_cache(_REMEMBERED)(self._read_node)
        self._lemmas = Strings(arrays, "lemmas")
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

    def lemmas(self, synset: int) -> tuple[str, ...]:
        return tuple(self._lemmas[synset].split(BETWEEN_LEMMAS))

    def pos(self, number: int) -> str:
        return _POS_OF_BITS[int(self.pos_bits.item(number))]

    @cached_property
    def sense_words(self) -> Array:
        """Beside `sense_synsets`, the word of each sense."""
        return np.repeat(np.arange(len(self)), np.diff(self.sense_starts))

    def sense_span(self, word: int) -> slice:
        """Where a word's senses are in the arrays of senses."""
        return slice(*self.sense_starts.data[word : word + 2])

    def senses(self, word: int) -> list[Sense]:
        costs, span = self.graph.weights(word, RELATION_CODES["sense"]), self.sense_span(word)
        columns = (self.sense_synsets, self.sense_ranks, self.sense_counts)
        return [
            Sense(node := self.node(synset), str(node.pos), rank, count, costs[synset])
            for synset, rank, count in zip(*(c.data[span] for c in columns), strict=True)
        ]

    def sense_places(self, term: Term) -> list[int]:
        """The places in the arrays of senses of those that a term can mean."""
        return [
            place
            for word in term.words
            for span in [self.sense_span(self.known_number(word))]
            for place, synset in enumerate(self.sense_synsets.data[span], span.start)
            if term.takes(word, self.ids[synset], self.pos(synset))
        ]

    def facts_from(self, number: int) -> range:
        """The places in `facts` and `fact_texts` of those that leave a node."""
        sources = self.facts.sources.data
        return range(bisect_left(sources, number), bisect_left(sources, number + 1))

    def node_table(self) -> pd.DataFrame:
        ids = self.ids.tolist()
        labels = zip(ids, self.labels.tolist(), strict=True)
        nodes = {
            "id": ids,
            "kind": _spelt(self.is_word, ("synset", "word")),
            "label": [label or word_label(id) for id, label in labels],
            "gloss": self.glosses.tolist(),
            "lemmas": self._lemmas.tolist(),
            "pos": _spelt(np.where(self.is_word, 0, self.pos_bits), _POS_OF_BITS),
            "origin": _spelt(self.origins, ORIGINS),
        }
        return complete(nodes).nodes

    def tables(self) -> Tables:
        import pandas as pd

        nodes, paths = self.node_table(), self.graph.edges()
        edges = Edges._make(map(np.concatenate, zip(paths, self.facts, strict=True)))
        keys = edge_keys(edges.sources, edges.targets, edges.relations)
        sense_keys = edge_keys(self.sense_words, self.sense_synsets, RELATION_CODES["sense"])
        sense_of_edge = pd.Index(sense_keys).get_indexer(pd.Index(keys))  # -1 picks the 0 below
        fact_of_edge = (np.arange(len(keys)) - len(paths.sources)).clip(min=-1)
        origins, stated = self._marks(keys)
        columns = {
            "source": nodes["id"].array.take(edges.sources),
            "target": nodes["id"].array.take(edges.targets),
            "relation": _spelt(edges.relations, self.relation_names),
            "weight": edges.weights,
            "rank": np.append(self.sense_ranks, 0)[sense_of_edge],
            "count": np.append(self.sense_counts, 0)[sense_of_edge],
            "text": _spelt(fact_of_edge, [*self.fact_texts.tolist(), ""]),
            "stated": stated,
            "origin": _spelt(origins, ORIGINS),
        }
        return Tables(nodes, pd.DataFrame(columns))

    def _read_node(self, number: int) -> Node:
        id, label = self.ids[number], self.labels[number]
        origin = SOURCES[ORIGINS[self.origins[number]]]
        if self.is_word[number]:
            return Node(id, "word", label or word_label(id), source=origin)
        gloss = self.glosses[number]
        return Node(id, "synset", label, gloss, self.lemmas(number), self.pos(number), origin)

    def _marks(self, keys: Array) -> tuple[Array, Array]:
        """Each edge's origin, and whether its weight is stated. The wordnet's are not stored."""
        marked = self.arrays["marked_edges"]
        origins, stated = np.zeros(len(keys), np.uint8), np.zeros(len(keys), bool)
        if len(marked):
            places = marked.searchsorted(keys).clip(max=len(marked) - 1)
            found = marked[places] == keys
            origins[found] = self.arrays["marked_origins"][places[found]]
            stated[found] = self.arrays["marked_stated"][places[found]]
        return origins, stated


def make_snapshot(tables: Tables, manifest: Manifest) -> Snapshot:
    """A snapshot in memory. The same rows, in any order, give the same arrays and the same id."""
    import pandas as pd

    nodes, rows = complete(*tables)
    brought = sorted(set(rows["relation"].unique()) - set(RELATION_NAMES))
    names = [*RELATION_NAMES, *brought]
    limits.RELATIONS.check(len(names))
    relations = _looked_up(rows["relation"], pd.Index(names)).astype(np.uint8)
    facts = np.array(list(map(is_fact, names)))[relations]
    ids = pd.Index(nodes["id"])
    sources, targets = _looked_up(rows["source"], ids), _looked_up(rows["target"], ids)

    # Busy nodes come first, so that most of a search stays within a small part of memory.
    degrees = np.bincount(targets[~facts], minlength=len(nodes))
    nodes = nodes.assign(order=-degrees).sort_values(["order", "id"])
    numbers = np.argsort(nodes.index).astype(np.int32)
    edges = Edges(numbers[sources], numbers[targets], relations, rows["weight"].to_numpy())
    graph = make_graph(len(nodes), Edges(*(column[~facts] for column in edges)))
    arrays = _node_arrays(nodes) | graph._asdict() | _sense_arrays(nodes, edges, rows)
    arrays |= _fact_arrays(edges, rows, facts) | _mark_arrays(edges, rows)
    content = {name: xxh3_64_hexdigest(array.tobytes()) for name, array in arrays.items()}
    settings = asdict(manifest.weights.scale), manifest.corpus, manifest.irregular, brought
    for array in arrays.values():
        array.flags.writeable = False  # as when mapped, so that the kernels compile only once
    return Snapshot(arrays, replace(manifest, id=digest([content, *settings]), relations=brought))


def _spelt(codes: Array, names: Sequence[str]) -> Any:
    import pandas as pd

    return pd.array(names, dtype="str").take(codes.astype(int))


def _looked_up(column: pd.Series, names: pd.Index) -> Array:
    """Each cell's place among `names`."""
    import pandas as pd

    codes, distinct = column.factorize()
    places = names.get_indexer(pd.Index(distinct))
    if (places < 0).any():
        raise KeyError(distinct[int(places.argmin())])
    return np.asarray(places[codes])


def _origins(column: pd.Series) -> Array:
    import pandas as pd

    return _looked_up(column, pd.Index(ORIGINS)).astype(np.uint8)


def _fact_arrays(edges: Edges, table: pd.DataFrame, facts: Array) -> dict[str, Array]:
    rows = np.flatnonzero(facts)[edge_keys(*edges[:3])[facts].argsort()]
    columns = {f"fact_{name}": column[rows] for name, column in edges._asdict().items()}
    return columns | Strings.pack("fact_texts", table["text"].iloc[rows].tolist())


def _mark_arrays(edges: Edges, table: pd.DataFrame) -> dict[str, Array]:
    keys, rows = edge_keys(*edges[:3]), np.flatnonzero(table["origin"] != WORDNET)
    rows = rows[keys[rows].argsort()]
    return {
        "marked_edges": keys[rows],
        "marked_origins": _origins(table["origin"])[rows],
        "marked_stated": table["stated"].to_numpy()[rows],
    }


def _node_arrays(nodes: pd.DataFrame) -> dict[str, Array]:
    ids = nodes["id"].tolist()
    is_word = (nodes["kind"] == "word").to_numpy(bool, copy=True)
    plain = is_word & (nodes["label"] == [word_label(id) for id in ids])
    return {
        **Strings.pack("ids", ids),
        **Strings.pack("labels", nodes["label"].mask(plain, "").tolist()),
        **Strings.pack("glosses", nodes["gloss"].tolist()),
        **Strings.pack("lemmas", nodes["lemmas"].tolist()),
        **HashIndex.pack("by_id", ids),
        **HashIndex.pack("by_key", [fold(id) for id in ids]),
        "is_word": is_word,
        "origins": _origins(nodes["origin"]),
    }


def _sense_arrays(nodes: pd.DataFrame, edges: Edges, table: pd.DataFrame) -> dict[str, Array]:
    is_word = (nodes["kind"] == "word").to_numpy(bool)
    synset_pos = np.array([POS.index(pos) for pos in nodes["pos"].tolist()], int)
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
