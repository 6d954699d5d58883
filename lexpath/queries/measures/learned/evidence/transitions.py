"""The chance that a walk takes each edge, for the walk of association and that of likeness."""

import numpy as np
from scipy.sparse import csr_array

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence import groups
from lexpath.queries.measures.learned.evidence.collocations import collocations_of
from lexpath.queries.measures.learned.evidence.matrices import EdgeMatrices, raised, spread
from lexpath.queries.measures.learned.evidence.roles import GENUS, gloss_roles
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array

_RARITY_POWER = 0.25


def association_transitions(snapshot: Snapshot) -> dict[str, Array]:
    """Over every relation, the definitions, the everyday facts, and the corpus's associations."""
    vectors = Vectors(snapshot)
    with progress("Preparing walks of association"):
        matrices, met = EdgeMatrices(snapshot), collocations_of(snapshot)
        strengths = np.sqrt(met.counts) * (vectors.cosines(met.rarer, met.commoner).clip(0) + 0.05)
        company = matrices.matrix(met.rarer, met.commoner, strengths)
        pointers = {
            groups.BROADER: 2.0,
            groups.NARROWER: 1.0,
            groups.ALIKE: 1.0,
            groups.SAME_ROOT: 1.0,
            groups.IMPLIED: 1.0,
            groups.WHOLES: 1.0,
            groups.PARTS: 0.5,
            ("antonym",): 0.5,
        }
        weights = (
            _senses(matrices) + matrices.mixed(pointers, 0.5) + 0.5 * spread(company + company.T)
        )
        weights += spread(matrices.glosses, 0.5) + 0.3 * spread(matrices.glosses.T, 0.75)
        weights += 0.7 * spread(matrices.facts, 0.5)
        return _packed(snapshot, weights, word_share=0.5, opposites=matrices.of())


def likeness_transitions(snapshot: Snapshot) -> dict[str, Array]:
    """Over the relations that join things of one kind, with the antonyms kept beside them."""
    with progress("Preparing walks of likeness"):
        matrices = EdgeMatrices(snapshot)
        pointers = {
            groups.BROADER: 2.0,
            groups.NARROWER: 1.5,
            groups.ALIKE: 3.0,
            groups.SAME_ROOT: 1.5,
            groups.IMPLIED: 1.0,
        }
        roles = gloss_roles(snapshot).tocoo()
        genera = matrices.matrix(roles.row, roles.col, roles.data == GENUS) * matrices.glosses
        weights = _senses(matrices) + matrices.mixed(pointers, 0.5)
        weights += spread(genera, 0.5) + 0.2 * spread(genera.T, 0.75)
        antonyms = matrices.of("antonym")
        return _packed(snapshot, weights, word_share=0.3, opposites=antonyms + antonyms.T)


def _senses(matrices: EdgeMatrices) -> csr_array:
    """From each word to its synsets, and from each synset to the words most likely to mean it."""
    return csr_array(matrices.senses + 2 * spread(raised(matrices.senses, 0.5).T, 0.5))


def _packed(
    snapshot: Snapshot, weights: csr_array, word_share: float, opposites: csr_array
) -> dict[str, Array]:
    """For `kernels.walks`. A word counts for less than a synset, since it may mean many things."""
    chances = spread(weights)
    chances.sort_indices()
    rows = np.repeat(np.arange(len(snapshot)), np.diff(chances.indptr))
    # The bits of a positive float are in the order of its value.
    order = np.argsort((rows << 32) - chances.data.view(np.int32), kind="stable")
    traffic = np.ones(len(snapshot)) @ chances @ chances + 0.3
    rarity = traffic**-_RARITY_POWER * np.where(snapshot.is_word, word_share, 1)
    return {
        "starts": chances.indptr.astype(np.uint32),
        "targets": chances.indices[order].astype(np.uint32),
        "chances": chances.data[order],
        "rarity": rarity.astype(np.float32),
        "opposite_starts": opposites.indptr.astype(np.uint32),
        "opposites": opposites.indices.astype(np.uint32),
    }


TRANSITIONS = {"association": association_transitions, "likeness": likeness_transitions}
