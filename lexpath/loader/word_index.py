"""Word look-up for a network that is still being made."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from lexpath.graph.tables import BETWEEN_LEMMAS, NODE_COLUMNS, Tables
from lexpath.results import Node, Sense
from lexpath.text.terms import Entry
from lexpath.text.words import POS, fold

NodeRow = tuple[str, ...]  # with NODE_COLUMNS


class WordIndex:
    """Answers a `Lexicon` from tables, and can grow. A sense counts once its synset is there."""

    def __init__(self, tables: Tables) -> None:
        nodes, edges = tables
        self._rows: dict[str, NodeRow] = {}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._senses: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
        for row in zip(*(nodes[name].tolist() for name in NODE_COLUMNS), strict=True):
            self.add(row)
        senses = edges.loc[edges["rank"] > 0, ["source", "target", "rank", "count"]]
        for word, synset, rank, count in zip(*(senses[c].tolist() for c in senses), strict=True):
            self.add_sense(word, synset, rank, count)

    def add(self, row: NodeRow) -> None:
        id, kind = row[:2]
        if kind == "word" and id not in self._rows:
            self._by_key[fold(id)].append(id)
        self._rows[id] = row

    def add_sense(self, word: str, synset: str, rank: int, count: int = 0) -> None:
        self._senses[word].append((synset, rank, count))

    def entries(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        return {
            key: [Entry(word, self._pos(word)) for word in sorted(self._by_key[key])]
            for key in keys
            if key in self._by_key
        }

    def words(self) -> Sequence[str]:
        return sorted(word for words in self._by_key.values() for word in words)

    def nodes(self, ids: Collection[str]) -> Mapping[str, Node]:
        return {id: self._node(id) for id in ids if id in self._rows}

    def senses(self, words: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        return {word: senses for word in words if (senses := self._senses_of(word))}

    def _senses_of(self, word: str) -> list[Sense]:
        senses = [
            Sense(node := self._node(synset), str(node.pos), rank, count, 0)
            for synset, rank, count in self._senses.get(word, ())
            if synset in self._rows
        ]
        return sorted(senses, key=lambda sense: (POS.index(sense.pos), sense.rank))

    def _node(self, id: str) -> Node:
        _, kind, label, gloss, lemmas, pos, origin = self._rows[id]
        if kind == "word":
            return Node(id, "word", label, source=origin)
        return Node(id, "synset", label, gloss, tuple(lemmas.split(BETWEEN_LEMMAS)), pos, origin)

    def _pos(self, word: str) -> str:
        rows, at = self._rows, NODE_COLUMNS.index("pos")
        held = {rows[synset][at] for synset, _, _ in self._senses.get(word, ()) if synset in rows}
        return "".join(pos for pos in POS if pos in held)
