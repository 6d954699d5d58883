"""The questions of `lexpath.graph.store.Store`, answered by Cypher."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import compress

from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import RELATIONS, is_fact
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Costing, EdgeOut, Router, Store, neighbourhood
from lexpath.graph.tables import SOURCES
from lexpath.graph.weights import TICKS
from lexpath.graphdb.connection import Connection
from lexpath.graphdb.schema import filled_ranks, node_of
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.queries.stores.gds.edges import RecostedEdges, StoredEdges, ticks
from lexpath.queries.stores.gds.router import Neo4jRouter
from lexpath.queries.stores.gds.state import State
from lexpath.queries.stores.gds.watch import Watch
from lexpath.results import Neighbourhood, Node, Sense, Weighted
from lexpath.text.terms import Entry
from lexpath.text.words import POS


class Neo4jStore:
    """One state of the network in a database. It passes its `watch` on to the next."""

    def __init__(self, connection: Connection, watch: Watch | None = None) -> None:
        self.connection = connection
        self._watch = watch or Watch(connection)
        self._survey = self._watch.survey()
        self.state = State(self._watch, self._survey)

    @property
    def manifest(self) -> Manifest:
        return self.state.manifest

    def latest(self) -> Store:
        is_latest = self._watch.survey() is self._survey
        return self if is_latest else Neo4jStore(self.connection, self._watch)

    def notes(self, copied: bool) -> tuple[str, ...]:
        how = "a copy of its graph" if copied else "Cypher reads"
        return () if self._survey.has_gds else (f"This Neo4j has no GDS. Answered from {how}.",)

    def size(self) -> dict[str, int]:
        words = int(self._survey.is_word.sum())
        edges = sum(tally.total for type, tally in self._survey.tallies.items() if type != "RVS")
        return {"words": words, "synsets": len(self._survey.ids) - words, "edges": edges}

    def entries(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        words = {key: ids for key in keys if (ids := self._survey.words_folding_to(key))}
        pos = self.state.parts_of_speech([id for ids in words.values() for id in ids])
        return {key: [Entry(id, pos.get(id, "")) for id in ids] for key, ids in words.items()}

    def words(self) -> Sequence[str]:
        return self._words

    def nodes(self, ids: Collection[str]) -> Mapping[str, Node]:
        found = {node["id"]: node for (node,) in self.state.ask("nodes", ids=_storable(ids))}
        return {id: node_of(found[id]) for id in ids if id in found}

    def senses(self, words: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        rows = self.state.ask("senses", words=_storable(words))
        costs = [self._cost(row["weight"], "sense") for row in rows]
        senses: dict[str, dict[str, Sense]] = defaultdict(dict)
        # Of two relationships to one synset, the cheaper counts.
        for cost, (word, fields, rank, count, _) in sorted(
            zip(costs, rows, strict=True), key=lambda row: (row[0], *row[1][2:4])
        ):
            synset = node_of(fields)
            senses[word].setdefault(synset.id, Sense(synset, str(synset.pos), rank, count, cost))
        return {word: _in_order(senses[word]) for word in words if word in senses}

    def around(self, node: str, per_relation: int) -> Neighbourhood:
        codes = {name: code for code, name in enumerate((*RELATIONS, *self.manifest.relations))}
        edges = [
            (self._cost(stated, relation), other, codes[relation], text or "")
            for relation, other, text, _, stated in self._edges_from([node], ()).get(node, ())
        ]
        cheapest = {edge[1:3]: edge for edge in sorted(edges, reverse=True)}
        return neighbourhood(self, node, cheapest.values(), per_relation)

    def edges_from(
        self, nodes: Collection[str], without: Collection[str]
    ) -> Mapping[str, Sequence[EdgeOut]]:
        found = self._edges_from(nodes, without)
        known = (id for id in nodes if self._survey.number(id) is not None)
        return {
            id: sorted((*edge[:3], SOURCES.get(edge[3], edge[3])) for edge in found.get(id, ()))
            for id in known
        }

    def hypernyms(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        return self._lists("hypernyms", synsets)

    def glosses(self, words: Collection[str]) -> Mapping[str, Sequence[str]]:
        return self._lists("glosses", words)

    def gloss_words(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        return self._lists("gloss_words", synsets)

    def associates(self, words: Collection[str]) -> Mapping[str, Sequence[Weighted]]:
        found = dict(map(tuple, self.state.ask("associates", ids=_storable(words))))
        return {id: [Weighted(*partner) for partner in found[id]] for id in words if id in found}

    def router(self, costing: Costing | None = None) -> Router:
        @cache
        def on_copy() -> Router:
            return SnapshotStore(self.snapshot()).router(costing)

        if costing is None:
            scale = self.manifest.weights.scale
            return Neo4jRouter(self.state, StoredEdges(self.state), "weighted", scale, on_copy)
        if not self._survey.has_gds:
            return on_copy()
        graph = SnapshotStore(self.snapshot()).graph(costing)
        edges = RecostedEdges(self.state, graph, costing.version)
        return Neo4jRouter(self.state, edges, costing.name, costing.scale, on_copy)

    def snapshot(self) -> Snapshot:
        return self.state.snapshot

    def close(self) -> None:
        self._watch.close()

    @cached_property
    def _words(self) -> list[str]:
        return sorted(compress(self._survey.ids.tolist(), self._survey.is_word.tolist()))

    def _lists(self, query: str, ids: Collection[str]) -> dict[str, list[str]]:
        """In the order of the question, as the snapshot's are, and then in that of the ids."""
        found = {id: sorted(others) for id, others in self.state.ask(query, ids=_storable(ids))}
        return {id: found[id] for id in (*ids, *sorted(found)) if id in found}

    def _edges_from(
        self, ids: Collection[str], without: Collection[str]
    ) -> dict[str, list[tuple[str, str, str, str, float | None]]]:
        """Each as an EdgeOut with its stated weight."""
        types = [type for type, name in self.state.relations.items() if name not in without]
        types = sorted({*types, *self.state.load.facts})
        return {
            id: [
                (name, other, text if is_fact(name) else "", origin, stated)
                for type, other, stated, text, origin in edges
                if (name := self.state.load.relation_of(type, text is not None)) not in without
            ]
            for id, edges in self.state.ask("edges_from", ids=_storable(ids), types=types)
        }

    def _cost(self, stated: float | None, relation: str) -> float:
        return ticks(stated, self.manifest.weights.of(relation)) / TICKS


def _in_order(senses: Mapping[str, Sense]) -> list[Sense]:
    ranks = filled_ranks({id: sense.rank for id, sense in senses.items()})
    ranked = (replace(sense, rank=ranks[id]) for id, sense in senses.items())
    return sorted(ranked, key=lambda sense: (POS.index(sense.pos), sense.rank, sense.synset.id))


def _storable(ids: Collection[str]) -> list[str]:
    """Bolt cannot carry half of a surrogate pair, and so no node has one in its id."""
    return [id for id in ids if id.isascii() or id == id.encode(errors="replace").decode()]
