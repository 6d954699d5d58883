"""A scikit-learn transformer and classifier. Each takes a list of texts, or one column of them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

import lexpath
from lexpath.api.arguments import texts_of
from lexpath.api.network import Network
from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.tasks.classifying import Classifier
from lexpath.runtime.types import Array, Floats
from lexpath.storage.home import DEFAULT_NETWORK, home


@lru_cache(maxsize=4)
def _opened(name: str, _home: object) -> Network:
    return lexpath.open(network=name, follow=True)


class _OnTexts(BaseEstimator):  # type: ignore[misc]
    def __init__(self, network: str | Network = DEFAULT_NETWORK) -> None:
        self.network = network

    def _net(self) -> Network:
        return _opened(self.network, home()) if isinstance(self.network, str) else self.network

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class TextEmbedder(TransformerMixin, _OnTexts):  # type: ignore[misc]
    """`Network.embed` as a transformer. `network` is a network, or a name for its latest build."""

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        return self

    def transform(self, X: Iterable[str]) -> Floats:
        return self._net().embed(_texts(X))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        return np.array([f"lexpath_{at + 1}" for at in range(DIMENSIONS)], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.transformer_tags.preserves_dtype = False, []
        return tags


class TextClassifier(ClassifierMixin, _OnTexts):  # type: ignore[misc]
    """`Network.classify` as a classifier, which always gives the likeliest label.

    A pickle holds the examples, and learns from them again when it is first used.
    """

    _learned: Classifier | None = None

    def fit(self, X: Iterable[str], y: Iterable[Any]) -> Self:
        texts, labels = _texts(X), column_or_1d(y, warn=True)
        check_consistent_length(texts, labels)
        check_classification_targets(labels)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        self.examples_ = {
            label: [texts[at] for at in np.flatnonzero(numbers == number)]
            for number, label in enumerate(self.classes_.tolist())
        }
        self._learned = self._net().classifier(self.examples_)
        self._learned.guesses(texts[:1])  # which makes it learn now
        return self

    def predict_proba(self, X: Iterable[str]) -> Floats:
        check_is_fitted(self)
        self._learned = self._learned or self._net().classifier(self.examples_)
        return self._learned.guesses(_texts(X)).probabilities

    def predict(self, X: Iterable[str]) -> Array:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_learned"}


def _texts(X: Any) -> list[str]:
    return texts_of(column_or_1d(X, dtype=object) if getattr(X, "ndim", 1) == 2 else X, "X")
