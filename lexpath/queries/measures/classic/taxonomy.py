"""The hierarchy of hypernyms as arrays: ancestors, depths and information content."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from lexpath.graph.hierarchy import longest_chains
from lexpath.graph.relations import HYPERNYMS, RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import ORIGINS, SUPPLEMENT, TAXONOMY
from lexpath.queries.kernels.senses import Taxonomy
from lexpath.queries.measures.places import place_of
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
    reach, min_depth = _ancestors(parents, ~snapshot.is_word)
    max_depth = longest_chains(parents)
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
    firsts = [word_id(next(iter(snapshot.lemmas(n)), "")) for n in range(len(snapshot))]
    numbers = np.array([snapshot.numbers.get(word, -1) for word in firsts])
    naming = snapshot.sense_words == numbers[snapshot.sense_synsets]
    ranks = np.zeros(len(snapshot), int)
    ranks[snapshot.sense_synsets[naming]] = snapshot.sense_ranks[naming]
    names = [f"{word}.{rank:02d}" for word, rank in zip(firsts, ranks.tolist(), strict=True)]
    return np.argsort(sorted(range(len(names)), key=names.__getitem__))


def _ancestors(parents: csr_array, is_synset: Array) -> tuple[csr_array, Array]:
    """One more than the distance to each ancestor, and the links on the shortest way to a root."""
    from scipy.sparse import csr_array

    hypernyms = dict(enumerate(parents.tolil().rows))
    ancestors, hops = array("i"), array("h")
    sizes, depths = np.zeros(len(is_synset), int), np.zeros(len(is_synset), np.int16)
    for synset in np.flatnonzero(is_synset).tolist():
        place = place_of(synset, hypernyms)
        ancestors.extend(place.hops)
        hops.extend(place.hops.values())
        sizes[synset], depths[synset] = len(place.hops), place.depth - 1
    starts = np.append(0, sizes.cumsum())
    return csr_array((np.add(hops, 1), np.array(ancestors), starts), shape=parents.shape), depths


def _information(snapshot: Snapshot, reach: csr_array, pos: Array) -> Array:
    """Resnik's -log p(synset), from this wordnet's own sense tags and one more for each synset.

    The supplement counts for nothing, so that it changes no value of WordNet's own synsets. Nor
    do taxonomies, which have their own total. With no tags, only their hierarchy counts.
    """
    tags = np.bincount(snapshot.sense_synsets, snapshot.sense_counts, len(snapshot))
    counts = np.where(
        snapshot.is_word | (snapshot.origins == ORIGINS.index(SUPPLEMENT)), 0.0, tags + 1
    )
    is_under, is_concept = reach.astype(bool), snapshot.origins == ORIGINS.index(TAXONOMY)
    of_concepts, of_others = (
        np.maximum(np.bincount(pos, counts * (is_under @ kind)), 1)[pos]
        for kind in (is_concept, ~is_concept)
    )
    totals, covered = np.where(is_concept, of_concepts, of_others), np.maximum(counts @ is_under, 1)
    return np.asarray(np.log(totals / np.where(snapshot.is_word, totals, covered)))
