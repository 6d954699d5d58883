"""Word look-up for a network that is still being made."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import pandas as pd

from lexpath.results import Node, Sense
from lexpath.text.terms import Entry
from lexpath.text.words import POS, fold, pos_of_synset


class Vocabulary:
    """Answers a `Lexicon` from tables, and can grow."""

    def __init__(self, nodes: pd.DataFrame, edges: pd.DataFrame) -> None:
        self._nodes: dict[str, Node] = {}
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._senses: dict[str, list[Sense]] = defaultdict(list)
        for row in zip(*(nodes[c].tolist() for c in ("id", "kind", "label", "gloss")), strict=True):
            self.add(Node(*row))
        senses = edges[(edges["relation"] == "sense") & (edges["rank"] > 0)]
        columns = (senses[c].tolist() for c in ("source", "target", "rank", "count"))
        for word, synset, rank, count in zip(*columns, strict=True):
            self.add_sense(word, synset, rank, count)

    def add(self, node: Node) -> None:
        if node.kind == "word" and node.id not in self._nodes:
            self._by_key[fold(node.id)].append(node.id)
        self._nodes[node.id] = node

    def add_sense(self, word: str, synset: str, rank: int, count: int = 0) -> None:
        self._senses[word].append(Sense(self._nodes[synset], pos_of_synset(synset), rank, count, 0))

    def entries(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        return {
            key: [Entry(word, self._pos(word)) for word in sorted(self._by_key[key])]
            for key in keys
            if key in self._by_key
        }

    def words(self) -> Sequence[str]:
        return sorted(word for words in self._by_key.values() for word in words)

    def nodes(self, ids: Collection[str]) -> Mapping[str, Node]:
        return {id: self._nodes[id] for id in ids if id in self._nodes}

    def senses(self, words: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        return {
            word: sorted(self._senses[word], key=lambda sense: (POS.index(sense.pos), sense.rank))
            for word in words
            if word in self._senses
        }

    def _pos(self, word: str) -> str:
        held = {sense.pos for sense in self._senses.get(word, ())}
        return "".join(pos for pos in POS if pos in held)
