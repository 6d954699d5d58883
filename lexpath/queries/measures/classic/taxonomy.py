"""The hierarchy of hypernyms as arrays: ancestors, depths and information content."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from lexpath import limits
from lexpath.graph.relations import HYPERNYMS, RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.kernels.senses import Taxonomy
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived
from lexpath.text.words import POS, word_id

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def taxonomy_of(snapshot: Snapshot) -> Taxonomy:
    return Taxonomy(**derived(snapshot.manifest.id, "taxonomy", lambda: _prepare(snapshot)))


def links(snapshot: Snapshot, relations: Iterable[str], *, to_words: bool = False) -> csr_array:
    """Which synsets, or words, each synset points at by these relations."""
    from scipy.sparse import csr_array

    edges = snapshot.graph.edges()
    kept = np.isin(edges.relations, [RELATION_CODES[name] for name in relations])
    kept &= ~snapshot.is_word[edges.sources] & (snapshot.is_word[edges.targets] == to_words)
    ends = edges.sources[kept], edges.targets[kept]
    return csr_array((np.ones(kept.sum(), bool), ends), shape=(len(snapshot),) * 2)


def _prepare(snapshot: Snapshot) -> dict[str, Array]:
    parents = links(snapshot, HYPERNYMS)
    reach = _reach(parents, ~snapshot.is_word)
    min_depth, max_depth = _depths(parents)
    pos = np.log2(np.maximum(snapshot.pos_bits, 1)).astype(np.uint8)
    pos_depth = [max_depth[pos == at].max(initial=1) + (POS[at] == "v") for at in range(len(POS))]
    synsets, ancestors = reach.tocoo().coords
    # Among ancestors of one depth, NLTK takes the first by name; here that one comes last.
    order = np.lexsort((-_places_by_name(snapshot)[ancestors], min_depth[ancestors], synsets))
    return Taxonomy(
        starts=reach.indptr.astype(np.uint32),
        ancestors=ancestors[order].astype(np.int32),
        distances=(reach.data[order] - 1).astype(np.int16),
        is_instance=links(snapshot, ["instance_hypernym"])[synsets, ancestors][order],
        min_depth=min_depth,
        max_depth=max_depth,
        root_distance=reach.max(axis=1).toarray().astype(np.int16),
        pos=pos,
        pos_depth=np.array(pos_depth, np.int64),
        information=_information(snapshot, reach, pos),
    )._asdict()


def _places_by_name(snapshot: Snapshot) -> Array:
    """Each synset's place in the order of names such as eat.v.02: its first word and its rank."""
    firsts = [word_id(label.split(", ")[0]) for label in snapshot.labels.tolist()]
    numbers = np.array([snapshot.numbers.get(word, -1) for word in firsts])
    words = np.repeat(np.arange(len(snapshot)), np.diff(snapshot.sense_starts))
    naming = words == numbers[snapshot.sense_synsets]
    ranks = np.zeros(len(snapshot), int)
    ranks[snapshot.sense_synsets[naming]] = snapshot.sense_ranks[naming]
    names = [f"{word}.{rank:02d}" for word, rank in zip(firsts, ranks.tolist(), strict=True)]
    return np.argsort(sorted(range(len(names)), key=names.__getitem__))


def _reach(parents: csr_array, is_synset: Array) -> csr_array:
    """One more than the distance to each ancestor, found breadth first, so cycles do no harm."""
    from scipy.sparse import diags_array

    frontier = diags_array(is_synset, dtype=bool, format="csr")
    reach, level = frontier.astype(np.uint8), 1
    while frontier.nnz:
        limits.HYPERNYM_LEVELS.check(level)
        level += 1
        frontier = (frontier @ parents) > reach.astype(bool)
        reach = reach + frontier.astype(np.uint8) * level
    return reach


def _depths(parents: csr_array) -> tuple[Array, Array]:
    """The shortest and the longest way up to a root. Links within a cycle are left out."""
    from scipy.sparse.csgraph import connected_components

    cycle = connected_components(parents, connection="strong")[1]
    below, above = parents.tocoo().coords
    below, above = (end[cycle[below] != cycle[above]] for end in (below, above))
    shortest, longest = np.zeros((2, len(cycle)), np.int32)
    shortest[below] = len(cycle)
    total = -1
    while total != (total := longest.sum()):
        np.minimum.at(shortest, below, shortest[above] + 1)
        np.maximum.at(longest, below, longest[above] + 1)
        limits.HYPERNYM_LEVELS.check(longest.max())
    return shortest.astype(np.int16), longest.astype(np.int16)


def _information(snapshot: Snapshot, reach: csr_array, pos: Array) -> Array:
    """Resnik's -log p(synset), from this wordnet's own sense tags and one more for each synset."""
    tags = np.bincount(snapshot.sense_synsets, snapshot.sense_counts, len(snapshot))
    counts = np.where(snapshot.is_word, 0.0, tags + 1)
    totals = np.maximum(np.bincount(pos, counts), 1)[pos]
    covered = counts @ reach.astype(bool)
    return np.asarray(np.log(totals / np.where(snapshot.is_word, totals, covered)))
