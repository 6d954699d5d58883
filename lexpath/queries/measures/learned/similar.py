"""Likeness rather than association: coffee is little like a cup, and hot is unlike cold."""

from dataclasses import replace

from lexpath.queries.measures.learned.evidence.cosines import CorpusCosines
from lexpath.queries.measures.learned.evidence.source import Source
from lexpath.queries.measures.learned.evidence.vectors import Vectors
from lexpath.queries.measures.learned.evidence.walks import OpposingWalks
from lexpath.queries.measures.learned.measure import LearnedMeasure
from lexpath.queries.measures.learned.neural import NeuralMeasure
from lexpath.queries.measures.paths import CheapestPath
from lexpath.results import Relatedness
from lexpath.text.terms import Term

_OPPOSITES = 0.3  # the opposition from which two words are flagged


class Similar(LearnedMeasure):
    def open_sources(self) -> list[Source]:
        self.shown = CheapestPath("weighted", self.local)
        self.walks = OpposingWalks(self.snapshot, self.seeds)
        return [self.walks, CorpusCosines(Vectors(self.snapshot), self.seeds)]

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        result = super().explain_terms(a, b, terms, paths)
        opposition = result.parts[self.names.index("opposition")].value
        return replace(result, opposites=opposition >= _OPPOSITES)


class SimilarNeural(NeuralMeasure, Similar):
    word_share = 0.25  # the encoder puts a bare word near its opposites and its company
