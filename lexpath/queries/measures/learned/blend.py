"""Relatedness from the shipped vectors and from walks over the network."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.cosines import Cosines
from lexpath.queries.measures.learned.evidence.seeds import Seeds
from lexpath.queries.measures.learned.evidence.walks import AssociationWalks, LikenessWalks
from lexpath.queries.measures.learned.measure import LearnedMeasure
from lexpath.queries.measures.learned.tuned import Tuned
from lexpath.queries.measures.paths import CheapestPath
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term


class PathScores:
    names: ClassVar[tuple[str, ...]] = ("path",)

    def __init__(self, snapshot: Snapshot, seeds: Seeds) -> None:
        self.tuned = Tuned("tuned", Context(SnapshotStore(snapshot)))

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.tuned.score_terms(terms, left, right)[..., None]

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        return self.tuned.term_matrix(rows, columns)[..., None]


class Blend(LearnedMeasure):
    """The shipped model weighs the first two kinds of evidence. A user's fit may weigh all four."""

    kinds = (Cosines, AssociationWalks, LikenessWalks, PathScores)
    shown_walks = AssociationWalks

    @cached_property
    def paths(self) -> CheapestPath:
        if not self.model.weights["path"]:
            return super().paths
        scores: PathScores = self.source(PathScores)
        return scores.tuned


class BlendNeural(Blend):
    guesses = True
