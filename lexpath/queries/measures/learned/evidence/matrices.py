"""A network's edges as sparse matrices, from which vectors, walks and costs are prepared."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse import csc_array, csr_array, diags_array

from lexpath.graph.relations import RELATION_CODES
from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence.seeds import sense_weights
from lexpath.runtime.types import Array, Floats, Ints

_COMMON_GLOSS_WORD = 200  # definitions


class EdgeMatrices:
    """Each matrix has a row and a column for every node."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.size = len(snapshot)
        self.edges = snapshot.graph.edges()
        tags = sense_weights(snapshot.sense_counts)
        # How likely each word is to mean each synset.
        self.senses = spread(self.matrix(snapshot.sense_words, snapshot.sense_synsets, tags))
        glosses = self.of("gloss")
        self.gloss_counts: Array = glosses.sum(axis=0)
        rarity = np.sqrt(_COMMON_GLOSS_WORD / (_COMMON_GLOSS_WORD + self.gloss_counts))
        # The words of each definition; one that is in many counts for less.
        self.glosses = scaled_columns(glosses, rarity)
        facts = snapshot.facts
        self.facts = self.matrix(facts.sources, facts.targets, np.ones(len(facts.sources)))

    def of(self, *relations: str) -> csr_array:
        """1 for each edge of these relations."""
        kept = np.isin(self.edges.relations, [RELATION_CODES[name] for name in relations])
        return self.matrix(self.edges.sources[kept], self.edges.targets[kept], np.ones(kept.sum()))

    def mixed(self, weights: Mapping[tuple[str, ...], float], power: float) -> csr_array:
        """The sum of groups of relations, each `spread` and then weighted."""
        parts = (weight * spread(self.of(*group), power) for group, weight in weights.items())
        return sum(parts, start=self.of())

    def matrix(self, rows: Ints, columns: Ints, values: Floats) -> csr_array:
        places = rows.astype(np.int32), columns.astype(np.int32)
        return csr_array((values.astype(np.float32), places), shape=(self.size, self.size))


def spread(matrix: csr_array | csc_array, power: float = 1.0) -> csr_array:
    """Each row divided by a power of its sum. Below 1, a row with more in it still counts more."""
    sums = np.maximum(matrix.sum(axis=1), 1e-9)
    return csr_array(diags_array((sums**-power).astype(np.float32)) @ matrix)


def cells(matrix: csr_array, rows: Ints, columns: Ints) -> Array:
    """Asked for no cells, SciPy would give a sparse array."""
    return np.asarray(matrix[rows, columns]) if len(rows) else np.empty(0, matrix.dtype)


def raised(matrix: csr_array, power: float) -> csr_array:
    return csr_array((matrix.data**power, matrix.indices, matrix.indptr), shape=matrix.shape)


def scaled_columns(matrix: csr_array, factors: Floats) -> csr_array:
    return csr_array(matrix @ diags_array(factors.astype(np.float32)))
