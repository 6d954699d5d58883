"""The two ways to learn from ratings, weights of evidence and costs of edges, in one shape."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.measure import plain_pairs
from lexpath.queries.measures.model import Model
from lexpath.queries.measures.regression import FOLDS, fit_model, folds_of
from lexpath.queries.tasks.fitting.paths import PathPool
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Floats, Ints

_ROUNDS = 4


class Learner(Protocol):
    prior: Model
    rows: Ints  # the pairs in which a model has a say

    def fit(self, rows: Ints) -> Model: ...

    def scores(self, model: Model, rows: Ints) -> Floats:
        """Or anything in the same order."""


class WeightLearner:
    def __init__(self, prior: Model, evidence: Floats, targets: Floats) -> None:
        self.prior, self._evidence, self._targets = prior, evidence, targets
        self.rows: Ints = np.flatnonzero(~np.isnan(evidence).any(axis=1))

    def fit(self, rows: Ints) -> Model:
        return fit_model(self.prior, self._evidence[rows], self._targets[rows])

    def scores(self, model: Model, rows: Ints) -> Floats:
        return model.scores(self._evidence[rows])


class CostLearner:
    """All the ratings guide which paths are gathered. Each fold then refits the costs to them."""

    def __init__(
        self, context: Context, prior: Model, pairs: Sequence[tuple[str, str]], targets: Floats
    ) -> None:
        plain = plain_pairs(context.lexicon, pairs)
        self.prior, self._targets = prior, targets
        self.rows: Ints = np.array(list(plain), int)
        self._pool = PathPool(context.store.snapshot(), list(plain.values()))
        with progress("Searching for paths", _ROUNDS) as advance:
            for round in range(_ROUNDS if plain else 0):
                self._pool.search(self.fit(self.rows) if round else prior)
                advance(1)

    def fit(self, rows: Ints) -> Model:
        return self._pool.fit(self.prior, np.searchsorted(self.rows, rows), self._targets[rows])

    def scores(self, model: Model, rows: Ints) -> Floats:
        return self._pool.scores(model, np.searchsorted(self.rows, rows))


def held_out_scores(learner: Learner) -> Floats:
    """The score of each of its rows by a model that never saw it, even to choose a penalty."""
    rows = learner.rows
    folds, scores = folds_of(len(rows)), np.empty(len(rows))
    for fold in range(FOLDS):
        held = folds == fold
        scores[held] = learner.scores(learner.fit(rows[~held]), rows[held])
    return scores
