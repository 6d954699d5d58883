"""A vector for every word and synset: the corpus's own, averaged over neighbours in the network."""

from functools import cached_property

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.kernels.products import byte_cosines
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived

_STEPS_PER_UNIT = 400  # a byte then spans all but the rarest components of a unit vector


class Vectors:
    """Rows are the network's nodes, by number, and then the corpus's words that it lacks."""

    def __init__(self, snapshot: Snapshot) -> None:
        def prepare() -> dict[str, Array]:
            from lexpath.queries.measures.learned.evidence.smoothing import smoothed_vectors

            return smoothed_vectors(snapshot)

        self._snapshot = snapshot
        self._arrays = derived(snapshot.manifest.id, "vectors", prepare)
        self.frequencies = self._arrays["frequencies"]  # the corpus's sentences that hold each row

    def rows(self, numbers: Ints) -> Floats:
        """Unit vectors, or zeros where neither the corpus nor any neighbour says anything."""
        return unit(self._arrays["vectors"][numbers].astype(np.float32))

    def cosines(self, left: Ints, right: Ints) -> Floats:
        """Between rows left[i] and right[i]."""
        cosines = np.empty(len(left))
        byte_cosines(
            self._arrays["vectors"], left.astype(np.int64), right.astype(np.int64), cosines
        )
        return cosines

    def number(self, word: str) -> int | None:
        """The row of a word's id, or of a plain form that only the corpus has."""
        number = self._snapshot.number(word)
        return self._others.get(word) if number is None else number

    @cached_property
    def _others(self) -> dict[str, int]:
        others = Strings(self._arrays, "others").tolist()
        return {word: number for number, word in enumerate(others, len(self._snapshot))}


def unit(vectors: Floats) -> Floats:
    """The same rows, scaled in place to length 1. A row of zeros stays."""
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
    return vectors


def as_bytes(vectors: Floats) -> Array:
    return np.rint(vectors * _STEPS_PER_UNIT).clip(-127, 127).astype(np.int8)
