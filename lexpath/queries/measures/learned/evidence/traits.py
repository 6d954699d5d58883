"""What is known of each edge. Its learned cost is a weighted sum of these traits."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lexpath.graph.adjacency import Edges
from lexpath.graph.relations import RELATION_CODES, RELATIONS
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence import groups
from lexpath.queries.measures.learned.evidence.collocations import collocations_of
from lexpath.queries.measures.learned.evidence.costs import CHEAPEST, GRID, SYNONYMS
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices
from lexpath.queries.measures.learned.evidence.roles import ROLES, gloss_roles
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array, Floats, Ints

_POINTERS = {
    "hierarchy": groups.BROADER + groups.NARROWER,
    "alike": groups.ALIKE + groups.IMPLIED,
    "same root": groups.SAME_ROOT,
    "antonym": ("antonym",),
    "part or topic": (*groups.WHOLES, *groups.PARTS, "topic_member"),
    "usage or region": ("usage_domain", "usage_member", "region_domain", "region_member"),
}


class Traits(NamedTuple):
    """Each trait's value, never below 0, on the edges that have it."""

    edges: Edges  # with the least that each can cost
    values: Mapping[str, tuple[Ints, Floats]]

    def costed(self, weights: Mapping[str, float]) -> Edges:
        costs = self.edges.weights.copy()
        for name, (places, values) in self.values.items():
            costs[places] += weights[name] * values
        return self.edges._replace(weights=np.rint(costs / GRID) * GRID)


def traits_of(snapshot: Snapshot) -> Traits:
    vectors = Vectors(snapshot)
    with progress("Weighing the edges"):
        return _traits(snapshot, vectors)


def _traits(snapshot: Snapshot, vectors: Vectors) -> Traits:
    """Of the network's edges and, after them, of the corpus's associations in both directions."""
    matrices, met = EdgeMatrices(snapshot), collocations_of(snapshot)
    own, count = matrices.edges, 2 * len(met.rarer)
    code = np.full(count, RELATION_CODES["association"], own.relations.dtype)
    edges = Edges(
        np.concatenate([own.sources, met.rarer, met.commoner]),
        np.concatenate([own.targets, met.commoner, met.rarer]),
        np.append(own.relations, code),
        np.repeat([CHEAPEST, SYNONYMS], [len(own.sources), count]),
    )
    gaps = 1 - np.clip(vectors.cosines(edges.sources, edges.targets), 0, 1)
    degrees = np.bincount(edges.sources, minlength=len(snapshot))
    # An edge and its inverse have the same traits.
    from_word = snapshot.is_word[edges.sources]
    words = np.where(from_word, edges.sources, edges.targets)
    synsets = np.where(from_word, edges.targets, edges.sources)

    def having(*relations: str) -> Ints:
        return np.flatnonzero(np.isin(edges.relations, [RELATION_CODES[r] for r in relations]))

    def traits() -> Iterator[tuple[str, Ints, Array | float]]:
        at = having("sense")
        yield "sense", at, 1.0
        yield "sense: vector gap", at, gaps[at]
        yield (
            "sense: rarity",
            at,
            -np.log(np.maximum(matrices.senses[words[at], synsets[at]], 0.01)),
        )

        for name, relations in _POINTERS.items():
            yield name, having(*relations), 1.0
        at = having(*(name for name, relation in RELATIONS.items() if relation.pointer))
        yield "pointer: vector gap", at, gaps[at]
        busier = np.maximum(degrees[edges.sources[at]], degrees[edges.targets[at]])
        yield "pointer: hub", at, np.log1p(busier / 20)

        at = having("gloss", "inverse_gloss")
        roles = gloss_roles(snapshot)[synsets[at], words[at]]
        for role, name in enumerate(ROLES):
            yield f"gloss: {name}", at[roles == role], 1.0
        yield "gloss: vector gap", at, gaps[at]
        yield "gloss: common word", at, np.log1p(matrices.gloss_counts[words[at]] / 50)
        yield (
            "gloss: long definition",
            at,
            np.log1p(np.diff(matrices.glosses.indptr)[synsets[at]] / 5),
        )

        at = having("association")
        yield "association", at, 1.0
        yield "association: vector gap", at, gaps[at]
        at = np.arange(len(own.sources), len(edges.sources))
        yield "association: low PMI", at, np.tile(4 / met.pmi, 2)
        yield "association: few meetings", at, np.tile(2 / np.sqrt(met.counts), 2)

    return Traits(
        edges, {name: (at, np.broadcast_to(values, at.shape)) for name, at, values in traits()}
    )
