"""What every measure offers. Scores are in [0, 1], symmetric, and 1 for a thing with itself."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from lexpath.graph.store import Allowed
from lexpath.queries.measures.context import Context
from lexpath.results import Neighbour, Relatedness
from lexpath.runtime.types import Floats
from lexpath.text.words import word_label

EMPTY_NOTE = "An empty text shares nothing, so the score is 0."


class Measure(ABC):
    """A measure of texts subclasses this; one of words subclasses `WordMeasure`."""

    near_by = "weighted"  # the measure that finds the candidates for `near`
    near_pool = 1_000  # and how many

    def __init__(self, name: str, context: Context) -> None:
        self.name = name
        self.context = context
        self.store = context.store
        self.lexicon = context.lexicon
        self.result = partial(Relatedness, measure=name, network=self.store.manifest.provenance)

    @abstractmethod
    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A score for each pair, or NaN where a word is unknown."""

    @abstractmethod
    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        """The same score with its reasons, made by `self.result(a, b, score=...)`.

        A measure that has paths adds the cheapest `paths`. Raises `UnknownWord`.
        """

    @abstractmethod
    def unknown(self, texts: Iterable[str]) -> list[str]:
        """Those that can be the cause of a missing score, each once."""

    def texts_among(self, items: Iterable[str]) -> set[str]:
        """Those that it hands to the measure for texts, as only the default does."""
        return set()

    def name_for(self, pairs: Sequence[tuple[str, str]]) -> str:
        """The name of what scores these pairs."""
        return self.name

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        """The score of each row with each column."""
        pairs = [(row, column) for row in rows for column in columns]
        return self.scores(pairs).reshape(len(rows), len(columns))

    def near(self, word: str, n: int, pos: str | None, relations: Allowed) -> list[Neighbour]:
        """The best by this measure among the words nearest in the network."""
        pool = self.context.measure(self.near_by).near(word, max(n, self.near_pool), pos, relations)
        scores = self.matrix([word], [word_label(other.word) for other in pool])[0]
        best = [place for place in np.argsort(-scores, kind="stable")[:n] if scores[place] > 0]
        return [Neighbour(pool[i].word, float(scores[i]), pool[i].cost, pool[i].path) for i in best]
