"""The questions of `lexpath.graph.store.Store`, answered from arrays."""

import os
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import compress
from pathlib import Path
from threading import Lock

import numpy as np

from lexpath.graph.adjacency import (
    IN,
    NO_RELATION,
    OUT,
    Graph,
    make_graph,
)
from lexpath.graph.relations import HYPERNYMS, RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.store import Costing, EdgeOut, Router, Store, neighbourhood
from lexpath.graph.tables import ORIGINS, SOURCES
from lexpath.queries.stores.embedded.router import SnapshotRouter
from lexpath.results import Neighbourhood, Node, Sense, Weighted
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived
from lexpath.storage.networks import build_after, builds, open_snapshot
from lexpath.text.terms import Entry

_SOURCES = [SOURCES[origin] for origin in ORIGINS]


class SnapshotStore:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.manifest = snapshot.manifest
        self._parents: dict[str, list[str]] = {}  # of the synsets asked about so far

    def latest(self) -> Store:
        return self

    def size(self) -> dict[str, int]:
        words = int(self._snapshot.is_word.sum())
        edges = int((self._snapshot.graph.relations != NO_RELATION).sum()) // 2
        edges += len(self._snapshot.facts.sources)
        return {"words": words, "synsets": len(self._snapshot) - words, "edges": edges}

    def entries(self, keys: Collection[str]) -> Mapping[str, Sequence[Entry]]:
        look_up = self._snapshot.words_folding_to
        return {key: tuple(map(Entry._make, words)) for key in keys if (words := look_up(key))}

    def words(self) -> Sequence[str]:
        return self._words

    def nodes(self, ids: Collection[str]) -> Mapping[str, Node]:
        return {id: self._snapshot.node(number) for id, number in self._numbered(ids)}

    def senses(self, words: Collection[str]) -> Mapping[str, Sequence[Sense]]:
        senses = self._snapshot.senses
        return {word: found for word, number in self._numbered(words) if (found := senses(number))}

    def around(self, node: str, per_relation: int) -> Neighbourhood:
        snapshot = self._snapshot
        number = snapshot.known_number(node)
        row, facts = snapshot.graph.row(number), snapshot.facts
        own = snapshot.facts_from(number)
        _, targets, codes, weights = (
            [*in_graph.tolist(), *in_facts[own].tolist()]
            for in_graph, in_facts in zip(row, facts, strict=True)
        )
        texts = [""] * len(row.targets) + [snapshot.fact_texts[at] for at in own]
        edges = zip(weights, map(snapshot.ids.__getitem__, targets), codes, texts, strict=True)
        return neighbourhood(self, node, edges, per_relation)

    def edges_from(
        self, nodes: Collection[str], without: Collection[str]
    ) -> Mapping[str, Sequence[EdgeOut]]:
        skipped = {NO_RELATION, *map(RELATION_CODES.__getitem__, without)}
        return {id: self._edges_from(number, skipped) for id, number in self._numbered(nodes)}

    def hypernyms(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        found: dict[str, Sequence[str]] = {}
        while synsets:
            if new := [id for id in synsets if id not in self._parents]:
                self._parents |= self._linked(new, HYPERNYMS, OUT)
            above = {id: self._parents[id] for id in synsets if id in self._parents}
            found |= above
            synsets = {id for ids in above.values() for id in ids if id not in found}
        return found

    def glosses(self, words: Collection[str]) -> Mapping[str, Sequence[str]]:
        return {word: ids for word, ids in self._linked(words, ("gloss",), IN).items() if ids}

    def gloss_words(self, synsets: Collection[str]) -> Mapping[str, Sequence[str]]:
        return {id: words for id, words in self._linked(synsets, ("gloss",), OUT).items() if words}

    def associates(self, words: Collection[str]) -> Mapping[str, Sequence[Weighted]]:
        from lexpath.queries.stores.associates import associates

        return associates(self._snapshot, words)

    def router(self, costing: Costing | None = None) -> Router:
        if costing is None:
            return SnapshotRouter(self._snapshot, self._snapshot.graph, self.manifest.weights.scale)
        return SnapshotRouter(self._snapshot, self.graph(costing), costing.scale)

    def graph(self, costing: Costing) -> Graph:
        """The edges under a costing, laid out once and then mapped from the cache."""
        snapshot = self._snapshot
        arrays = derived(
            self.manifest.id,
            f"graph-{costing.measure}",
            lambda: make_graph(len(snapshot), costing.edges(snapshot))._asdict(),
            costing.version,
        )
        return Graph(**arrays)

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def notes(self, copied: bool) -> tuple[str, ...]:
        return ()

    def close(self) -> None:
        """The arrays are unmapped when nothing refers to them."""

    @cached_property
    def _words(self) -> list[str]:
        return sorted(compress(self._snapshot.ids.tolist(), self._snapshot.is_word.tolist()))

    def _numbered(self, ids: Collection[str]) -> Iterator[tuple[str, int]]:
        return ((id, n) for id in ids if (n := self._snapshot.number(id)) is not None)

    def _edges_from(self, node: int, skipped: Collection[int]) -> list[EdgeOut]:
        """Rows are short, and so memoryviews read them faster than NumPy does."""
        snapshot, graph, facts = self._snapshot, self._snapshot.graph, self._snapshot.facts
        ids, names, row = snapshot.ids, snapshot.relation_names, graph.rows.data[2 * node + OUT :]
        cells = zip(*(a.data[row[0] : row[1]] for a in (graph.cells, graph.relations)), strict=True)
        edges = [(target, code, "") for target, code in cells if code not in skipped]
        targets, codes, texts = facts.targets.data, facts.relations.data, snapshot.fact_texts
        edges += [(targets[at], codes[at], texts[at]) for at in snapshot.facts_from(node)]
        keys, marks = snapshot.arrays["marked_edges"], snapshot.arrays["marked_origins"]
        first = node << 35  # as in `edge_keys`
        marked = slice(bisect_left(keys.data, first), bisect_left(keys.data, node + 1 << 35))
        origins = dict(zip(keys.data[marked], marks.data[marked], strict=True))
        return [
            (names[code], ids[target], text, _SOURCES[origins.get(first | target << 8 | code, 0)])
            for target, code, text in edges
        ]

    def _linked(
        self, ids: Collection[str], names: tuple[str, ...], side: int
    ) -> dict[str, list[str]]:
        snapshot, wanted = self._snapshot, _flags(names)
        return {
            id: sorted({snapshot.ids[n] for n in snapshot.graph.linked(node, side, wanted).data})
            for id, node in self._numbered(ids)
        }


@cache
def _flags(relations: tuple[str, ...]) -> Array:
    return np.isin(np.arange(NO_RELATION + 1), [RELATION_CODES[name] for name in relations])


class FollowingStore(SnapshotStore):
    """Gives way to each new build of its network."""

    def __init__(self, snapshot: Snapshot, build: Path) -> None:
        super().__init__(snapshot)
        self._folder = build.parent
        self._own, self._following = str(build), str(build_after(build.parent, [build]))
        self._lock = Lock()
        self._next: Store = self

    def latest(self) -> Store:
        # Every query asks, and these two calls are far quicker than listing the folder.
        if os.access(self._following, os.F_OK) or not os.access(self._own, os.F_OK):
            with self._lock:
                last = builds(self._folder)[-1:]
                if last and self._next is self and (snapshot := open_snapshot(self._folder)):
                    self._next = FollowingStore(snapshot, last[0])
        return self._next
