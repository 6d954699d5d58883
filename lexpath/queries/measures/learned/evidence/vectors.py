"""A vector for every word and synset: the shipped table's, mixed with its neighbours' vectors."""

from functools import cached_property

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.queries.kernels.products import byte_products
from lexpath.queries.measures.learned.evidence import table
from lexpath.queries.measures.learned.evidence.table import as_bytes as as_bytes
from lexpath.queries.measures.learned.evidence.table import unit as unit
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived

_SLICE = 2_048  # pairs
_SAMPLE = 16


class Vectors:
    """Rows are the network's nodes, by number, and then the table's words that it lacks."""

    def __init__(self, snapshot: Snapshot) -> None:
        def prepare() -> dict[str, Array]:
            from lexpath.queries.measures.learned.evidence.smoothing import smoothed_vectors

            return smoothed_vectors(snapshot)

        self._snapshot = snapshot
        self._arrays = derived(snapshot.manifest.id, "vectors", prepare, table.FILE)
        self.frequencies = self._arrays["frequencies"]  # as in the table, or 0

    def rows(self, numbers: Ints) -> Floats:
        """Unit vectors, or zeros where neither the table nor any neighbour says anything."""
        return unit(self._arrays["vectors"][numbers].astype(np.float32))

    def cosines(self, left: Ints, right: Ints) -> Floats:
        """Between rows left[i] and right[i], to within the rounding of their bytes."""
        vectors, products = self._arrays["vectors"], np.empty(len(left), np.int32)

        def fill(part: slice) -> None:
            a, b = vectors.take(left[part], axis=0), vectors.take(right[part], axis=0)
            products[part] = np.einsum("ij,ij->i", a, b, dtype=np.int32)

        in_slices(fill, len(left), _SLICE)
        return products / table.STEPS_PER_UNIT**2

    def nearest(self, vector: Floats, n: int) -> Ints:
        """The n words of the network that lie nearest to a unit vector, the nearest first."""
        words, products = self._words, np.empty(len(self._words), np.int32)
        byte_products(self._arrays["vectors"], words, as_bytes(vector), products)
        # The nth best of a sample is a floor that only a few words pass.
        sample = products[::_SAMPLE]
        floor = np.partition(sample, -n)[-n] if n < len(sample) else products.min(initial=0)
        close = np.flatnonzero(products >= floor)
        return np.asarray(words[close[np.argsort(-products[close], kind="stable")[:n]]])

    def number(self, word: str) -> int | None:
        """The row of a word's id, or of a plain form that only the table has."""
        number = self._snapshot.number(word)
        return self._others.get(word) if number is None else number

    @cached_property
    def _words(self) -> Ints:
        return np.flatnonzero(self._snapshot.is_word)

    @cached_property
    def _others(self) -> dict[str, int]:
        others = Strings(self._arrays, "others").tolist()
        return {word: number for number, word in enumerate(others, len(self._snapshot))}
