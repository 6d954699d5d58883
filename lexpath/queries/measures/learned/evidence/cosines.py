"""Evidence that is the cosine of two terms' vectors."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from lexpath.queries.measures.learned.evidence.seeds import Seeds
from lexpath.queries.measures.learned.evidence.vectors import Vectors, unit
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term


class Cosines(ABC):
    names: tuple[str, ...]

    @abstractmethod
    def vectors(self, terms: Sequence[Term]) -> Floats:
        """A unit row of doubles for each term."""

    def values(self, cosines: Floats) -> Floats:
        return cosines[..., None]

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        vectors = self.vectors(terms)
        return self.values(np.einsum("ij,ij->i", vectors[left], vectors[right]))

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        return self.values(self.vectors(rows) @ self.vectors(columns).T)


class CorpusCosines(Cosines):
    names = ("corpus vectors",)

    def __init__(self, vectors: Vectors, seeds: Seeds) -> None:
        self._vectors, self._seeds = vectors, seeds

    def vectors(self, terms: Sequence[Term]) -> Floats:
        ends, nodes, weights = self._seeds.rows(terms)
        rows = self._vectors.rows(nodes) * weights[:, None]
        return unit(rows if len(nodes) == len(terms) else np.add.reduceat(rows, ends[:-1]))

    def values(self, cosines: Floats) -> Floats:
        """People tell 0.1 from 0.2 as readily as 0.4 from 0.8. This keeps 0 and 1 in place."""
        return np.asarray(np.arcsinh(10 * cosines[..., None]) / np.arcsinh(10))
