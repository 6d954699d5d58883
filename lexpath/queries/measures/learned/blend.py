"""Relatedness from the tuned path, walks over the network, and corpus vectors."""

from collections.abc import Sequence

from lexpath.queries.measures.learned.evidence.cosines import CorpusCosines
from lexpath.queries.measures.learned.evidence.source import Source
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.queries.measures.learned.evidence.walks import AssociationWalks, LikenessWalks
from lexpath.queries.measures.learned.measure import LearnedMeasure
from lexpath.queries.measures.learned.neural import NeuralMeasure
from lexpath.queries.measures.learned.tuned import Tuned
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term


class PathScores:
    names = ("path",)

    def __init__(self, tuned: Tuned) -> None:
        self._tuned = tuned

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self._tuned.score_terms(terms, left, right)[..., None]

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        return self._tuned.term_matrix(rows, columns)[..., None]


class Blend(LearnedMeasure):
    near_by = "tuned"

    def open_sources(self) -> list[Source]:
        self.shown = tuned = Tuned("tuned", self.local)
        self.walks = AssociationWalks(self.snapshot, self.seeds)
        likeness = LikenessWalks(self.snapshot, self.seeds)
        cosines = CorpusCosines(Vectors(self.snapshot), self.seeds)
        return [PathScores(tuned), self.walks, likeness, cosines]


class BlendNeural(NeuralMeasure, Blend):
    word_share = 0.5
