"""Evidence from the network's shape: how far short walks from two terms overlap."""

import threading
from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.kernels.walks import overlaps, walk
from lexpath.queries.measures.learned.evidence import table
from lexpath.queries.measures.learned.evidence.seeds import Rows, Seeds
from lexpath.results import Weighted
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived
from lexpath.text.terms import Term

_STEPS = 5
_LEAST = 2e-4  # the share of a walk that is no longer worth following
_MOST_REACHED = round(_STEPS / _LEAST) + 1  # beside the seeds
_SLICE = 256
_REMEMBERED = 12_000  # walks, at about 10 kB each
_SHARED = 8
_FAINT = 0.01  # an overlap too small to judge by


class Walks:
    kind: ClassVar[str]  # `transitions` has a function for each
    names: ClassVar[tuple[str, ...]]

    def __init__(self, snapshot: Snapshot, seeds: Seeds) -> None:
        def prepare() -> dict[str, Array]:
            from lexpath.queries.measures.learned.evidence.transitions import TRANSITIONS

            return TRANSITIONS[self.kind](snapshot)

        arrays = derived(snapshot.manifest.id, f"walks-{self.kind}", prepare, table.FILE)
        self._edges = arrays["starts"], arrays["targets"], arrays["chances"], arrays["rarity"]
        self._opposites = arrays["opposite_starts"], arrays["opposites"]
        self._snapshot, self._seeds = snapshot, seeds
        self._known: dict[Term, tuple[Array, Floats]] = {}
        self._scratch = threading.local()

    def values(self, direct: Floats, opposed: Floats) -> Floats:
        """From the cosine of two walks, and their product across antonyms."""
        return np.asarray(direct[..., None] ** 0.25)

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """A slice of pairs at a time, which keeps memory flat however many words come."""
        products = np.empty((len(left), 2))

        def work(part: slice) -> None:
            places: dict[int, int] = {}
            first, second = (
                [places.setdefault(i, len(places)) for i in side[part].tolist()]
                for side in (left, right)
            )
            rows = self._walked([terms[i] for i in places])
            overlaps.for_job(small=len(left) == 1)(
                *rows,
                np.array(first),
                np.array(second),
                *self._opposites,
                self._marks(),
                products[part],
            )

        in_slices(work, len(left), _SLICE)
        return self.values(*products.T)

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        if min(len(rows), len(columns)) == 1:  # quicker than as sparse matrices
            left, right = np.indices((len(rows), len(columns))).reshape(2, -1)
            values = self.pairs([*rows, *columns], left, right + len(rows))
            return values.reshape(len(rows), len(columns), len(self.names))

        from scipy.sparse import csr_array

        size = len(self._snapshot)
        down, across = (
            csr_array(self._walked(terms)[::-1], shape=(len(terms), size))
            for terms in (rows, columns)
        )
        starts, opposites = self._opposites
        antonyms = csr_array((np.ones(len(opposites)), opposites, starts), shape=(size, size))
        across = csr_array(across.T)
        return self.values((down @ across).toarray(), (down @ antonyms @ across).toarray())

    def shared(self, a: Term, b: Term) -> tuple[Weighted, ...]:
        """The concepts that both walks reach most, each with its share of their overlap."""
        (_, middle, end), nodes, values = self._walked([a, b])
        marks = self._marks()
        marks[nodes[:middle]] = np.arange(1, middle + 1)
        places = marks[nodes[middle:end]]
        marks[nodes[:middle]] = 0
        both = np.flatnonzero(places)
        products = values[middle + both] * values[places[both] - 1]
        shares = products / products.sum()
        return tuple(
            Weighted(self._snapshot.node(int(nodes[middle + both[i]])).label, float(shares[i]))
            for i in np.argsort(-products, kind="stable")[:_SHARED]
        )

    def _walked(self, terms: Sequence[Term]) -> Rows:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known = self._known  # another thread may forget it meanwhile
        if new := [term for term in terms if term not in known]:
            ends, nodes, values = self._walk(new)
            for term, (start, end) in zip(new, pairwise(ends.tolist()), strict=True):
                known[term] = nodes[start:end].copy(), values[start:end].copy()
        reached, shares = zip(*map(known.__getitem__, terms), strict=True)
        ends = np.cumsum([0, *map(len, reached)], dtype=np.int32)
        return Rows(ends, np.concatenate(reached), np.concatenate(shares))

    def _walk(self, terms: Sequence[Term]) -> Rows:
        seeds = self._seeds.rows(terms)
        most = _MOST_REACHED + len(seeds.nodes)
        room = len(terms) * _MOST_REACHED + len(seeds.nodes)  # only what is written takes memory
        rows = Rows(np.zeros(len(terms) + 1, np.int32), np.empty(room, np.int32), np.empty(room))
        walk.for_job(small=len(terms) <= 2)(
            *self._edges, _LEAST, _STEPS, *seeds, self._marks(), np.empty((2, most)), *rows
        )
        return rows

    def _marks(self) -> Array:
        """This thread's zero for each node."""
        if not hasattr(self._scratch, "marks"):
            self._scratch.marks = np.zeros(len(self._snapshot), np.int32)
        marks: Array = self._scratch.marks
        return marks


class AssociationWalks(Walks):
    kind = "association"
    names: ClassVar[tuple[str, ...]] = ("walks",)


class LikenessWalks(Walks):
    kind = "likeness"
    names: ClassVar[tuple[str, ...]] = ("likeness",)


class OpposingWalks(LikenessWalks):
    names: ClassVar[tuple[str, ...]] = ("likeness", "opposition")

    def values(self, direct: Floats, opposed: Floats) -> Floats:
        """Opposition is the share of all contact between the walks that is across an antonym."""
        return np.stack([direct**0.25, opposed / (opposed + direct + _FAINT)], axis=-1)
