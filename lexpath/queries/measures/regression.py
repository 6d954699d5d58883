"""Fitting a model to ratings by ridge regression, with the penalty chosen by cross-validation."""

from dataclasses import replace

import numpy as np
from scipy.optimize import least_squares

from lexpath.queries.measures.model import Model, logistic
from lexpath.runtime.types import Floats, Ints

FOLDS = 5
PENALTIES = (100.0, 10.0, 1.0, 0.1, 0.01)
_MARGIN = 0.03  # the curve never reaches 0 or 1, so the lowest and highest ratings stop short
_BIAS_PENALTY = 1e-3
# A fitted weight rests on thousands of ratings. Evidence that hardly varies cannot outweigh this.
_ANCHOR = 0.025


def targets_of(ratings: Floats) -> Floats:
    """Ratings on any scale, as the scores to aim at."""
    ratings = ratings / np.abs(ratings).max()
    return np.asarray(_MARGIN + (1 - 2 * _MARGIN) * (ratings - ratings.min()) / np.ptp(ratings))


def folds_of(count: int) -> Ints:
    """The fold of each row. Seeded, so that the same ratings always give the same model."""
    return np.random.default_rng(0).permutation(count) % FOLDS


def fit_model(prior: Model, evidence: Floats, targets: Floats) -> Model:
    """The model that best predicts unseen targets. Few or noisy ones leave it near `prior`."""
    folds = folds_of(len(targets))

    def error(penalty: float) -> float:
        total = 0.0
        for fold in range(FOLDS):
            held = folds == fold
            model = ridge(prior, evidence[~held], targets[~held], penalty)
            total += float(np.square(model.scores(evidence[held]) - targets[held]).sum())
        return total

    return ridge(prior, evidence, targets, min(PENALTIES, key=error))


def ridge(prior: Model, evidence: Floats, targets: Floats, penalty: float) -> Model:
    """Least squares. The bias is all but free, and a change to any weight is penalised."""
    start = np.array(list(prior.weights.values()))
    spreads = np.maximum(evidence.std(axis=0), 0.05)
    columns = np.column_stack([np.ones(len(targets)), evidence])
    penalties = np.sqrt([_BIAS_PENALTY, *(penalty * spreads**2 + _ANCHOR * start.any())])
    offsets = prior.bias + evidence @ start

    def residuals(changes: Floats) -> Floats:
        return np.append(logistic(offsets + columns @ changes) - targets, penalties * changes)

    def slopes(changes: Floats) -> Floats:
        scores = logistic(offsets + columns @ changes)
        return np.vstack([columns * (scores * (1 - scores))[:, None], np.diag(penalties)])

    changes = least_squares(residuals, np.zeros(len(penalties)), slopes, method="lm").x
    weights = (start + changes[1:]).round(4).tolist()
    return replace(
        prior,
        weights=dict(zip(prior.weights, weights, strict=True)),
        bias=round(prior.bias + float(changes[0]), 4),
    )
