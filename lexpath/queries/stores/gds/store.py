"""The questions of `lexpath.graph.store.Store`, answered by Cypher."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Costing, Router, Store
from lexpath.graphdb.connection import Connection
from lexpath.graphdb.schema import filled_ranks, relation_of, state_of, usable_weights
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.queries.stores.gds.copy import snapshot_of
from lexpath.queries.stores.gds.links import CostedLinks, StoredLinks
from lexpath.queries.stores.gds.records import node_of, pos_of_word
from lexpath.queries.stores.gds.router import GdsRouter
from lexpath.queries.stores.gds.state import State
from lexpath.results import Neighbourhood, Node, Sense, Step, Weighted
from lexpath.runtime.types import Array
from lexpath.text.terms import Entry
from lexpath.text.words import POS, fold, pos_of_synset


class Neo4jStore:
    """One state of a database."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.state = State(connection, state_of(connection))

    @property
    def manifest(self) -> Manifest:
        return self.state.manifest

    def latest(self) -> Store:
        return (
            self if state_of(self.connection) == self.state.token else Neo4jStore(self.connection)
        )

    def size(self) -> dict[str, int]:
        return dict(self._size)

    def entries(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        wanted = set(keys)
        own = [id for key in wanted for id in self._own_words.get(key, ())]
        entries = defaultdict(list)
        for id, synsets in self.state.ask("entries", keys=_storable(wanted), ids=own):
            if fold(id) in wanted:  # a user may have changed the id and not the key
                entries[fold(id)].append(Entry(id, pos_of_word(synsets)))
        return {key: sorted(found) for key, found in entries.items()}

    def words(self) -> Sequence[str]:
        return sorted(self.state.ask("words")[0]["ids"])

    def nodes(self, ids: Collection[str]) -> Mapping[str, Node]:
        nodes = (node_of(row["node"]) for row in self.state.ask("nodes", ids=_storable(ids)))
        return {node.id: node for node in nodes}

    def senses(self, words: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        rows = self.state.ask("senses", words=_storable(words))
        costs = self._usable([row["weight"] for row in rows], "sense")
        senses: dict[str, dict[str, Sense]] = defaultdict(dict)
        for (word, fields, rank, count, _), cost in sorted(
            zip(rows, costs, strict=True), key=lambda pair: pair[1]
        ):
            synset = node_of(fields)
            sense = Sense(synset, pos_of_synset(synset.id), rank, count, cost)
            senses[word].setdefault(synset.id, sense)
        return {word: _in_order(found) for word, found in senses.items()}

    def around(self, node: str, per_relation: int) -> Neighbourhood:
        edges: dict[tuple[str, str], float] = {}
        for type, others, weights in self.state.ask("around", id=node):
            relation = relation_of(type)
            for other, cost in zip(others, self._usable(weights, relation), strict=True):
                edges[other, relation] = min(cost, edges.get((other, relation), cost))
        totals: Counter[str] = Counter()
        shown = []
        for other, relation in sorted(edges, key=lambda e: (edges[e], e[0], RELATION_CODES[e[1]])):
            totals[relation] += 1
            if totals[relation] <= per_relation:
                shown.append((other, relation))
        nodes = self.nodes({node, *(other for other, _ in shown)})
        steps = (Step(nodes[node], edge[1], nodes[edge[0]], edges[edge]) for edge in shown)
        return Neighbourhood(nodes[node], tuple(steps), dict(totals))

    def hypernyms(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        return self._lists("hypernyms", synsets)

    def glosses(self, words: Collection[str]) -> Mapping[str, Sequence[str]]:
        return self._lists("glosses", words)

    def gloss_words(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        return self._lists("gloss_words", synsets)

    def associates(self, words: Collection[str]) -> Mapping[str, Sequence[Weighted]]:
        rows = self.state.ask("associates", ids=_storable(words))
        return {id: [Weighted(*partner) for partner in found] for id, found in rows}

    def router(self, costing: Costing | None = None) -> GdsRouter:
        @cache
        def embedded() -> Router:
            return SnapshotStore(self.snapshot()).router(costing)

        if costing is None:
            scale = self.manifest.weights.scale
            return GdsRouter(self.state, StoredLinks(self.state), "weighted", scale, embedded)
        graph = SnapshotStore(self.snapshot()).graph(costing)
        numbers = self.state.kept(f"numbers-{self.manifest.id}", self._numbers)["numbers"]
        links, name = CostedLinks(self.state, graph, numbers), f"{costing.name}-{costing.version}"
        return GdsRouter(self.state, links, name, costing.scale, embedded)

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def close(self) -> None:
        self.connection.close()

    @cached_property
    def _snapshot(self) -> Snapshot:
        return snapshot_of(self.state)

    @cached_property
    def _size(self) -> dict[str, int]:
        return dict(self.state.ask("size", weights=self.state.weights)[0])

    @cached_property
    def _own_words(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        for id in self.state.own_words:
            words[fold(id)].append(id)
        return words

    def _lists(self, query: str, ids: Collection[str]) -> dict[str, list[str]]:
        return {id: sorted(found) for id, found in self.state.ask(query, ids=_storable(ids))}

    def _usable(self, stated: Sequence[float], relation: str) -> list[float]:
        standard = self.manifest.weights.of(relation)
        return list(usable_weights(np.array(stated, float), standard).tolist())

    def _numbers(self) -> dict[str, Array]:
        """Neo4j's number for each node of the snapshot."""
        ids, numbers = self.state.ask("all_numbers")[0]
        number_of = dict(zip(ids, numbers, strict=True))
        try:
            return {"numbers": np.array([number_of[id] for id in self._snapshot.ids.tolist()])}
        except KeyError:
            raise self.state.changed() from None


def _in_order(senses: Mapping[str, Sense]) -> list[Sense]:
    ranks = filled_ranks({id: sense.rank for id, sense in senses.items()})
    ranked = (replace(sense, rank=ranks[id]) for id, sense in senses.items())
    return sorted(ranked, key=lambda sense: (POS.index(sense.pos), sense.rank))


def _storable(ids: Collection[str]) -> list[str]:
    """Bolt cannot carry half of a surrogate pair, and so no node has one in its id."""
    return [id for id in ids if id.isascii() or id == id.encode(errors="replace").decode()]
