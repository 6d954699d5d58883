"""What `blend` and `similar` share: sources of evidence about two terms, weighed by a model."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, product

import numpy as np

from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.seeds import Seeds
from lexpath.queries.measures.learned.evidence.source import Source
from lexpath.queries.measures.learned.evidence.walks import Walks
from lexpath.queries.measures.model import Model, shipped_model
from lexpath.queries.measures.paths import CheapestPath
from lexpath.queries.measures.word_measure import WordMeasure
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.results import Relatedness
from lexpath.runtime.types import Floats, Ints
from lexpath.text.lexicon import Lexicon, same_word
from lexpath.text.terms import Term

_PAIRS_AT_ONCE = 8_192
_SIDE = 1_024  # of a block of a matrix


class LearnedMeasure(WordMeasure):
    """Its evidence comes from arrays, so on Neo4j it works on a snapshot of the server's graph."""

    walks: Walks
    shown: CheapestPath  # the measure whose path a result shows

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        super().__init__(name, context)
        self.model = model or shipped_model(name)
        self.snapshot = self.store.snapshot()
        self.local = Context(SnapshotStore(self.snapshot))
        self.seeds = Seeds(self.snapshot)
        self.sources = self.open_sources()

    @abstractmethod
    def open_sources(self) -> list[Source]:
        """Also sets `walks` and `shown`."""

    @property
    def names(self) -> tuple[str, ...]:
        """Of the columns of evidence."""
        return tuple(chain.from_iterable(source.names for source in self.sources))

    def evidence(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """NaN for a pair with an unknown word, a phrase, or the same word twice."""
        plain = plain_pairs(self.lexicon, pairs)
        evidence = np.full((len(pairs), len(self.names)), np.nan)
        left = np.arange(0, 2 * len(plain), 2)
        evidence[list(plain)] = self._in_batches(list(chain(*plain.values())), left, left + 1)
        return evidence

    def score_terms(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.model.scores(self._in_batches(terms, left, right))

    def term_matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        scores = np.empty((len(rows), len(columns)))
        for top, start in product(range(0, len(rows), _SIDE), range(0, len(columns), _SIDE)):
            down, across = slice(top, top + _SIDE), slice(start, start + _SIDE)
            grids = [source.grid(rows[down], columns[across]) for source in self.sources]
            scores[down, across] = self.model.scores(self.joined(grids))
        return scores

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        evidence = self._evidence(terms, np.array([0]), np.array([1]))[0]
        return replace(
            self.shown.explain_terms(a, b, terms, paths),
            measure=self.name,
            network=self.store.manifest.provenance,
            score=float(self.model.scores(evidence)),
            notes=(),
            parts=self.model.parts(evidence),
            shared=self.walks.shared(*terms),
        )

    def _in_batches(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        evidence = np.empty((len(left), len(self.names)))
        for start in range(0, len(left), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            used, ends = np.unique([left[part], right[part]], return_inverse=True)
            evidence[part] = self._evidence([terms[i] for i in used], *ends.reshape(2, -1))
        return evidence

    def _evidence(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.joined([source.pairs(terms, left, right) for source in self.sources])

    def joined(self, values: list[Floats]) -> Floats:
        """Rounded, so that the order of a sum cannot tell a pair from its mirror image."""
        return np.concatenate(values, axis=-1).round(9)


def plain_pairs(lexicon: Lexicon, pairs: Sequence[tuple[str, str]]) -> dict[int, tuple[Term, Term]]:
    """The terms of each pair of two different entries, by its place."""
    phrases = lexicon.phrases(chain.from_iterable(pairs))
    return {
        place: (phrases[a][0], phrases[b][0])
        for place, (a, b) in enumerate(pairs)
        if len(phrases[a]) == len(phrases[b]) == 1 and not same_word(phrases[a][0], phrases[b][0])
    }
