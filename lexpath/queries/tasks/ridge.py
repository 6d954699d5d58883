"""Kernel ridge regression from unit rows to labels, with cross-validated confidences."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats, Ints

_SHARPNESS, _RIDGE = 2.5, 0.1
_PULL, _FEW = 0.5, 30  # of a row towards its label's mean; it halves when a label has _FEW rows
_SHARD = 12_000  # rows that are solved together. More are dealt into shards, whose mean is taken
_FOLDS, _CALIBRATING = 5, 1_500  # folds are held out until they hold that many rows
_USUAL_SCALE, _SCALE_PRIOR = 15.0, 4.0  # of the softmax, and how firmly a few rows are held to it


class Ridge:
    """Labels count from 0, and the rows are in their order. Only `examples` are held out."""

    def __init__(self, rows: Floats, labels: Ints, examples: Ints) -> None:
        self._rows, self._labels, self._examples = rows, labels, examples
        self._fitted = self._fit(np.arange(len(rows)))
        self._scale = _USUAL_SCALE
        if folds := list(islice(self.held_out(), 1 + _FOLDS * _CALIBRATING // (len(examples) + 1))):
            places, scores = map(np.concatenate, zip(*folds, strict=True))
            self._scale = _best_scale(scores, labels[places])

    def scores(self, rows: Floats) -> Floats:
        anchors, weights = self._fitted
        return np.asarray(_kernel(rows, anchors) @ weights)

    def probabilities(self, scores: Floats) -> Floats:
        return np.asarray(softmax(self._scale * scores.astype(float), axis=1))

    def held_out(self) -> Iterator[tuple[Ints, Floats]]:
        """The places in each fold, and the scores that they get from the other rows."""
        for first in range(min(_FOLDS, len(self._examples))):
            fold = self._examples[first::_FOLDS]
            anchors, weights = self._fit(np.delete(np.arange(len(self._rows)), fold))
            blocks = np.array_split(fold, 1 + len(fold) // 1_000)
            yield fold, np.vstack([_kernel(self._rows[at], anchors) @ weights for at in blocks])

    def _fit(self, places: Ints) -> tuple[Floats, Floats]:
        """The rows that kernels are centred on, and their weights for each label."""
        rows, labels, shards = self._rows[places], self._labels[places], -(-len(places) // _SHARD)
        weights = np.zeros((len(rows), self._labels[-1] + 1), np.float32)
        weights[np.arange(len(rows)), labels] = 1
        sizes = weights.sum(axis=0)
        pulls = unit(weights.T @ rows) * (_PULL * _FEW / (_FEW + sizes))[:, None]
        anchors = unit(rows + pulls[labels]).astype(np.float32, copy=False)
        for shard in (slice(first, None, shards) for first in range(shards)):
            stop_if_abandoned()
            some = np.ascontiguousarray(anchors[shard])
            kernel = _kernel(some, some)
            kernel[np.diag_indices_from(kernel)] += _RIDGE
            factor = cho_factor(kernel.T, lower=True, overwrite_a=True, check_finite=False)
            weights[shard] = cho_solve(factor, weights[shard], check_finite=False)
        # A label that is too rare to be in every shard is averaged over those that have it.
        return anchors, weights / sizes.clip(1, max(shards, 1))


def _kernel(rows: Floats, others: Floats) -> Floats:
    """exp(sharpness (cosine - 1)), in place since it can be large."""
    kernel: Floats = rows @ others.T
    kernel -= 1
    kernel *= _SHARPNESS
    return np.exp(kernel, out=kernel)


def _best_scale(scores: Floats, labels: Ints) -> float:
    def loss(log_scale: float) -> float:
        right = log_softmax(np.exp(log_scale) * scores, axis=1)[np.arange(len(labels)), labels]
        return float(_SCALE_PRIOR * (log_scale - np.log(_USUAL_SCALE)) ** 2 - right.sum())

    return float(np.exp(minimize_scalar(loss, bounds=(0, 5), options={"xatol": 0.01}).x))
