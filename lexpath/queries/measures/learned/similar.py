"""Likeness rather than association: coffee is little like a cup, and hot is unlike cold."""

from dataclasses import replace

from lexpath.queries.measures.learned.evidence.cosines import Cosines
from lexpath.queries.measures.learned.evidence.walks import OpposingWalks
from lexpath.queries.measures.learned.measure import LearnedMeasure
from lexpath.results import Relatedness
from lexpath.text.terms import Term

_OPPOSITES = 0.3  # the opposition from which two words are flagged


class Similar(LearnedMeasure):
    kinds = (Cosines, OpposingWalks)
    shown_walks = OpposingWalks

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        result = super().explain_terms(a, b, terms, paths)
        opposition = sum(part.value for part in result.parts if part.name == "opposition")
        return replace(result, opposites=opposition >= _OPPOSITES)


class SimilarNeural(Similar):
    guesses = True
