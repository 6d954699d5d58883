"""What the classic measures share: two words are as alike as their two closest senses."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain

import numpy as np

from lexpath.queries.kernels.senses import NONE, BestSenses, Senses
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.word_measure import WordMeasure
from lexpath.results import Relatedness
from lexpath.runtime.parallel import in_slices
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.text.terms import Term

_SLICE, _BLOCK_CELLS = 20_000, 1_000_000


class SenseMeasure(WordMeasure):
    nothing_shared: str  # the note for words with no senses to compare

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self.snapshot = self.store.snapshot()
        self._senses = lru_cache(200_000)(self._find_senses)

    @abstractmethod
    def search(
        self, senses: Senses, left: Array, right: Array, marks: Array, best: BestSenses
    ) -> None:
        """Fill `best`. `marks` has a zero for each node, and is left so."""

    @abstractmethod
    def with_reasons(self, result: Relatedness, first: int, second: int, top: int) -> Relatedness:
        """The result, explained by its two senses and their common ancestor `top`."""

    def scaled(self, values: Floats) -> Floats:
        """Scores in [0, 1], in the order of the values."""
        return values

    def score_terms(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.scaled(self._best(terms, left, right).values)

    def term_matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        """In blocks, since the search keeps several numbers for each pair."""
        scores = np.empty((len(rows), len(columns)))
        height = 1 + _BLOCK_CELLS // len(columns)
        for top in range(0, len(rows), height):
            block = rows[top : top + height]
            left, right = np.indices((len(block), len(columns))).reshape(2, -1)
            found = self.score_terms([*block, *columns], left, right + len(block))
            scores[top : top + height] = found.reshape(len(block), -1)
        return scores

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        best = self._best(terms, np.array([0]), np.array([1]))
        value, first, second, top = (column.item() for column in best)
        left, right = terms
        used = (
            self._senses(left).get(first, left.words[0]),
            self._senses(right).get(second, right.words[0]),
        )
        result = self.result(a, b, score=self.scaled(best.values).item(), value=value, used=used)
        if first == NONE:
            return replace(result, notes=(self.nothing_shared,))
        return self.with_reasons(result, first, second, top)

    def explain_same(self, a: str, b: str, word: str) -> Relatedness:
        first, second = (
            next(term for term in self.lexicon.phrase(text) if word in term.words)
            for text in (a, b)
        )
        return replace(self.explain_terms(a, b, (first, second), 0), score=1.0)

    def _best(self, terms: Sequence[Term], left: Ints, right: Ints) -> BestSenses:
        found = list(map(self._senses, terms))
        starts = np.cumsum([0, *map(len, found)], dtype=np.uint32)
        senses = Senses(starts, np.fromiter(chain.from_iterable(found), np.int32, starts[-1]))
        left, right = np.ascontiguousarray([left, right], np.int64)
        best = BestSenses.unset(len(left))

        def work(part: slice) -> None:
            marks = np.zeros(len(self.snapshot), np.int16)
            self.search(
                senses, left[part], right[part], marks, BestSenses(*(a[part] for a in best))
            )

        in_slices(work, len(left), _SLICE)
        return best

    def _find_senses(self, term: Term) -> dict[int, str]:
        """Each synset that the term can mean, with the base form that leads to it."""
        snapshot = self.snapshot
        senses: dict[int, str] = {}
        for place in snapshot.sense_places(term):
            word = snapshot.ids[snapshot.sense_words.item(place)]
            senses.setdefault(snapshot.sense_synsets.item(place), word)
        return senses
