"""What every measure offers. Scores are in [0, 1], symmetric, and 1 for a thing with itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from lexpath.queries.measures.context import Context
from lexpath.results import Relatedness
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats

if TYPE_CHECKING:
    from lexpath.queries.measures.learned.measure import LearnedMeasure

EMPTY_NOTE = "An empty text shares nothing, so the score is 0."


class Measure(ABC):
    """A measure of texts subclasses this; one of words subclasses `WordMeasure`."""

    works_on_snapshot = True  # and so, in Neo4j, on a copy of the server's graph

    def __init__(self, name: str, context: Context) -> None:
        self.name = name
        self.context = context
        self.store = context.store
        self.lexicon = context.lexicon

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

    def explain_each(
        self, pairs: Sequence[tuple[str, str]], paths: int = 0
    ) -> Iterator[Relatedness]:
        """Override this where it beats pair by pair."""
        for a, b in pairs:
            stop_if_abandoned()
            yield self.explain(a, b, paths)

    def remarks(self, texts: Iterable[str]) -> dict[str, str]:
        """The status of each text that is not read as it stands, such as "content words: x"."""
        return {}

    def name_for(self, pairs: Sequence[tuple[str, str]]) -> str:
        """The name of what scores these pairs."""
        return self.name

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        """The score of each row with each column."""
        pairs = [(row, column) for row in rows for column in columns]
        return self.scores(pairs).reshape(len(rows), len(columns))

    def with_vectors(self) -> LearnedMeasure | None:
        """The measure whose vectors find this one's neighbours, if paths do not."""
        return None

    def result(self, a: str, b: str, *, notes: tuple[str, ...] = (), **fields: Any) -> Relatedness:
        notes += self.store.notes(self.works_on_snapshot)
        network = self.store.manifest.provenance
        return Relatedness(a, b, self.name, network=network, notes=notes, **fields)
