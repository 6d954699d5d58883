"""Senses with no encoder: from their counts, and how near the table puts them to the context."""

from collections.abc import Callable

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.runtime.types import Array, Floats, Ints

NEARNESS = 12.0  # the weight of a cosine, beside 1 for the logarithm of a count


def likeliest_senses(
    snapshot: Snapshot,
    vectors: Vectors,
    words: Ints,
    partners: Ints,
    is_meant: Callable[[Ints, Ints], Array] | None = None,
) -> Ints:
    """The synset that words[i] means beside the node partners[i], or -1 if it has none.

    `is_meant` takes partners and synsets, and tells which of them are known to go together.
    """
    sizes = np.diff(snapshot.sense_starts)[words]
    synsets = np.full(len(words), -1)
    synsets[sizes > 0] = snapshot.sense_synsets[snapshot.sense_starts[words[sizes > 0]]]
    several = np.flatnonzero(sizes > 1)
    if len(several):
        starts, owners, senses = senses_of(snapshot, words[several])
        beside, options = partners[several][owners], snapshot.sense_synsets[senses]
        scores = priors(snapshot)[senses] + NEARNESS * vectors.cosines(beside, options)
        if is_meant:
            scores += 1_000 * is_meant(beside, options)
        best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[owners])
        synsets[several] = options[best[best.searchsorted(starts)]]
    return synsets


def senses_of(snapshot: Snapshot, words: Ints) -> tuple[Ints, Ints, Ints]:
    """Where each word's senses start, and for each of those its word's place and its own."""
    firsts = snapshot.sense_starts[words]
    sizes = snapshot.sense_starts[words + 1] - firsts
    starts, owners = sizes.cumsum() - sizes, np.repeat(np.arange(len(words)), sizes)
    return starts, owners, (firsts - starts)[owners] + np.arange(len(owners))


def priors(snapshot: Snapshot) -> Floats:
    return np.asarray(np.log(snapshot.sense_counts + 1 / snapshot.sense_ranks.clip(1)))
