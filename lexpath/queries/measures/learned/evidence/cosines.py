"""Evidence that is the cosine of two terms' vectors."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence.seeds import Seeds
from lexpath.queries.measures.learned.evidence.vectors import Vectors, unit
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term


class Cosines:
    names: ClassVar[tuple[str, ...]] = ("vectors",)

    def __init__(self, snapshot: Snapshot, seeds: Seeds) -> None:
        self.vectors, self._seeds = Vectors(snapshot), seeds

    def of_terms(self, terms: Sequence[Term]) -> Floats:
        """A unit row of doubles for each term."""
        ends, nodes, weights = self._seeds.rows(terms)
        rows = self.vectors.rows(nodes) * weights[:, None]
        return unit(rows if len(nodes) == len(terms) else np.add.reduceat(rows, ends[:-1]))

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        vectors = self.of_terms(terms)
        return np.asarray(np.einsum("ij,ij->i", vectors[left], vectors[right])[:, None])

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        return (self.of_terms(rows) @ self.of_terms(columns).T)[..., None]
