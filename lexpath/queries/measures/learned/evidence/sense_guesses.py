"""Senses with no encoder: from their counts, and how near the table puts them to the context."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence.vectors import Vectors, unit
from lexpath.runtime.types import Array, Floats, Ints

NEARNESS = 12.0  # the weight of a cosine, beside 1 for the logarithm of a count
_PRIOR_IN_TEXT, _NEARNESS_IN_TEXT = 0.25, 15.0  # these and the next two were chosen on stsb-dev
_LEAST_ODDS = 0.15  # beside 1 for the likeliest sense
_CLOSE = 0.8  # a cosine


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
        scores = priors(snapshot, senses) + NEARNESS * vectors.cosines(beside, options)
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


def priors(snapshot: Snapshot, senses: Ints) -> Floats:
    counts, ranks = snapshot.sense_counts[senses], snapshot.sense_ranks[senses]
    return np.asarray(np.log(counts + 1 / ranks.clip(1)))


def possible_senses(snapshot: Snapshot, vectors: Vectors, words: Ints, contexts: Floats) -> Array:
    """For each word, a bit for each sense that it may have beside a unit vector of its context.

    A sense close to the likely ones counts too. So only uses that lie far apart share no bit.
    """
    starts, owners, senses = senses_of(snapshot, words)
    rows = vectors.rows(snapshot.sense_synsets[senses])
    scores = _PRIOR_IN_TEXT * priors(snapshot, senses) + _NEARNESS_IN_TEXT * np.vecdot(
        rows, contexts[owners]
    )
    odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owners])
    expected = unit(
        csr_array((odds.astype(np.float32), np.arange(len(odds)), [*starts, len(odds)])) @ rows
    )
    is_possible = (odds > _LEAST_ODDS) | (np.vecdot(rows, expected[owners]) > _CLOSE)
    bits = (np.arange(len(senses)) - starts[owners]) % 32
    return np.bitwise_or.reduceat(is_possible << bits, starts)
