"""What is known of each link. Its learned cost is a weighted sum of these traits."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from lexpath.graph.adjacency import Edges
from lexpath.graph.relations import POINTERS, RELATION_CODES, RELATIONS
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence import groups
from lexpath.queries.measures.learned.evidence.collocations import collocations_of
from lexpath.queries.measures.learned.evidence.costs import CHEAPEST, GRID, SYNONYMS
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, cells
from lexpath.queries.measures.learned.evidence.roles import ROLES, gloss_roles
from lexpath.queries.measures.learned.evidence.sense_links import BACK, links_of
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array, Floats, Ints

_KINDS_OF_POINTER = {
    "hierarchy": groups.BROADER + groups.NARROWER,
    "alike": groups.ALIKE + groups.IMPLIED,
    "same root": groups.SAME_ROOT,
    "antonym": ("antonym",),
    "part or topic": (*groups.WHOLES, *groups.PARTS, "topic_member"),
    "usage or region": ("usage_domain", "usage_member", "region_domain", "region_member"),
}


class Traits(NamedTuple):
    """Each trait's value, never below 0, on the links that have it."""

    links: Edges  # with the least that each can cost
    values: Mapping[str, tuple[Ints, Floats]]
    is_word: Array

    def costed(self, weights: Mapping[str, float], toll: float) -> Edges:
        """The links, and then the same turned round. Leaving a word costs `toll` more."""
        sources, targets, relations, costs = self.links._replace(weights=self.links.weights.copy())
        for name, (places, values) in self.values.items():
            costs[places] += weights[name] * values
        starts, costs = np.append(sources, targets), np.tile(np.rint(costs / GRID) * GRID, 2)
        ends, relations = np.append(targets, sources), np.append(relations, BACK[relations])
        return Edges(starts, ends, relations, costs + toll * self.is_word[starts])


def traits_of(snapshot: Snapshot) -> Traits:
    vectors = Vectors(snapshot)
    with progress("Weighing the edges"):
        return _traits(snapshot, vectors)


def _traits(snapshot: Snapshot, vectors: Vectors) -> Traits:
    matrices, met = EdgeMatrices(snapshot), collocations_of(snapshot)
    sources, targets, relations, originals = links_of(snapshot, matrices.edges, met, vectors)
    is_twin, is_met = originals != np.arange(len(originals)), originals < len(met.rarer)
    gaps = 1 - np.clip(vectors.cosines(sources, targets), 0, 1)
    degrees = np.bincount(np.append(sources[~is_twin], targets[~is_twin]), minlength=len(snapshot))

    def having(*names: str) -> Ints:
        wanted = np.isin(np.arange(len(RELATIONS)), [RELATION_CODES[name] for name in names])
        return np.flatnonzero(wanted[relations])

    def closeness(name: str, at: Ints) -> Iterator[tuple[str, Ints, Array | float]]:
        ends, twins = at[~is_twin[at]], at[is_twin[at]]
        yield f"{name}: vector gap", ends, gaps[ends]
        yield f"{name}: between senses", twins, 1.0
        yield f"{name}: gap of the senses", twins, gaps[twins]
        yield f"{name}: gap of the words", twins, gaps[originals[twins]]

    def traits() -> Iterator[tuple[str, Ints, Array | float]]:
        at = having("sense")
        yield "sense", at, 1.0
        yield "sense: vector gap", at, gaps[at]
        shares = cells(matrices.senses, sources[at], targets[at])
        yield "sense: rarity", at, -np.log(np.maximum(shares, 0.01))

        for name, group in _KINDS_OF_POINTER.items():
            yield name, having(*group), 1.0
        at = having(*POINTERS)
        yield "pointer: vector gap", at, gaps[at]
        busier = np.maximum(degrees[sources[at]], degrees[targets[at]])
        yield "pointer: hub", at, np.log1p(busier / 20)

        at = having("gloss")
        synsets, words = sources[at], targets[originals[at]]
        roles = cells(gloss_roles(snapshot), synsets, words)
        for role, name in enumerate(ROLES):
            yield f"gloss: {name}", at[roles == role], 1.0
        yield from closeness("gloss", at)
        yield "gloss: common word", at, np.log1p(matrices.gloss_counts[words] / 50)
        yield "gloss: long definition", at, np.log1p(np.diff(matrices.glosses.indptr)[synsets] / 5)

        at = having("association")
        yield "association", at, 1.0
        yield from closeness("association", at)
        at = np.flatnonzero(is_met)
        yield "association: low PMI", at, 4 / met.pmi[originals[at]]
        yield "association: few meetings", at, 2 / np.sqrt(met.counts[originals[at]])

    links = Edges(sources, targets, relations, np.where(is_met & ~is_twin, SYNONYMS, CHEAPEST))
    values = {name: (at, np.broadcast_to(value, at.shape)) for name, at, value in traits()}
    return Traits(links, values, snapshot.is_word)
