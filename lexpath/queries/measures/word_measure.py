"""What measures of words share: look-up, a word with itself, unknown words and phrases."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, compress, count, pairwise, product

import numpy as np

from lexpath.errors import UnknownWord
from lexpath.queries.measures.base import Measure
from lexpath.results import Link, Relatedness
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats, Ints
from lexpath.text.pins import pin_in
from lexpath.text.terms import Term, same_word
from lexpath.text.words import word_id, word_label

SPLIT = "content words"  # the status of a phrase that is no entry
Places = tuple[int, ...]
_CELLS_AT_ONCE = 200_000  # pairs of phrases' words
_TERMS_AT_ONCE = 2_048  # on a side of a matrix of phrases


class WordMeasure(Measure):
    """Subclasses score terms.

    A phrase that is no entry stands as its content words. Each takes its best match on the other
    side, and the score is the mean over a side, averaged over the two sides.
    """

    @abstractmethod
    def score_terms(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """The score of terms[left[i]] with terms[right[i]], which are never the same word."""

    @abstractmethod
    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        """The result for texts `a` and `b`, whose terms are not the same word."""

    def explain_same(self, a: str, b: str, word: str) -> Relatedness:
        """The result for two texts that both stand for `word`."""
        return self.result(a, b, score=1.0, cost=0.0, used=(word, word))

    def term_matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        """Override this where it beats pair by pair. Cells of the same word are set afterwards."""
        scores = np.ones((len(rows), len(columns)))
        differ = ~_same_cells(rows, columns)
        left, right = np.nonzero(differ)
        scores[differ] = self.score_terms([*rows, *columns], left, right + len(rows))
        return scores

    def unknown(self, texts: Iterable[str]) -> list[str]:
        return [text for text, terms in self.lexicon.phrases(texts).items() if not terms]

    def remarks(self, texts: Iterable[str]) -> dict[str, str]:
        entries = self.lexicon.entries(text for text in texts if not text.isalpha())
        return {text: f"{SPLIT}: {text:.80}" for text, term in entries.items() if not term}

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        numbers: dict[str, int] = defaultdict(count().__next__)
        ends = np.fromiter(
            map(numbers.__getitem__, chain.from_iterable(pairs)), int, 2 * len(pairs)
        )
        phrases = self.lexicon.phrases(numbers).values()
        terms = [own[0] for own in phrases if len(own) == 1]
        if len(terms) == len(phrases):
            return self._cells(terms, ends[::2], ends[1::2])
        is_term = np.array([len(own) == 1 for own in phrases])
        scores, plain = np.empty(len(pairs)), is_term[ends[::2]] & is_term[ends[1::2]]
        scores[plain] = self._cells(terms, *(is_term.cumsum() - 1)[ends.reshape(-1, 2)[plain]].T)
        scores[~plain] = self._phrase_scores(list(compress(pairs, ~plain)))
        return scores

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        phrases = self.lexicon.phrases(chain(rows, columns))
        if all(len(terms) < 2 for terms in phrases.values()):
            return self._block(rows, columns)
        scores = np.empty((len(rows), len(columns)))
        sizes = ([len(phrases[text]) for text in side] for side in (rows, columns))
        for down, across in product(*(_runs(side, _TERMS_AT_ONCE) for side in sizes)):
            scores[down, across] = self._block(rows[down], columns[across])
        return scores

    def _block(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        row_terms, row_places = self._terms(rows)
        column_terms, column_places = self._terms(columns)
        if not (row_terms and column_terms):
            return np.full((len(rows), len(columns)), np.nan)
        grid = self._grid(row_terms, column_terms)
        down, across = [row_places[row] for row in rows], [column_places[c] for c in columns]
        scores = _mean_of_best(grid, down, across)
        if any(len(places) > 1 for places in chain(down, across)):
            scores += _mean_of_best(grid.T, across, down).T
            scores /= 2
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        try:
            left, right = self.lexicon.phrase(a), self.lexicon.phrase(b)
        except UnknownWord as error:
            advice = "" if pin_in(word_id(error.word)) else "The measure `best` scores any word."
            raise UnknownWord(error.word, error.suggestions, advice) from None
        if len(left) == len(right) == 1:
            result = self._explain_words(a, b, (left[0], right[0]), paths)
            if a.isalpha() and b.isalpha():
                return result
        else:
            result = self._explain_phrases(a, b, left, right, paths)
        notes = [note for text in (a, b) if (note := self.lexicon.fallback_note(text))]
        return replace(result, notes=(*notes, *result.notes))

    def _explain_words(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        word = same_word(*terms)
        return self.explain_same(a, b, word) if word else self.explain_terms(a, b, terms, paths)

    def _explain_phrases(
        self, a: str, b: str, left: Sequence[Term], right: Sequence[Term], paths: int
    ) -> Relatedness:
        grid = self._grid(left, right)
        shares: dict[tuple[int, int], float] = defaultdict(float)
        for row, column in enumerate(grid.argmax(axis=1).tolist()):
            shares[row, column] += 0.5 / len(left)
        for column, row in enumerate(grid.argmax(axis=0).tolist()):
            shares[row, column] += 0.5 / len(right)
        links = [
            Link(word_label(left[i].words[0]), word_label(right[j].words[0]), float(grid[i, j]), w)
            for (i, j), w in shares.items()
        ]
        i, j = max(shares, key=lambda at: (not same_word(left[at[0]], right[at[1]]), grid[at]))
        closest = self._explain_words(a, b, (left[i], right[j]), paths)
        return replace(closest, score=_phrase_score(grid), alignment=tuple(links))

    def _phrase_scores(self, texts: Sequence[tuple[str, str]]) -> list[float]:
        terms, places = self._terms(chain.from_iterable(texts))
        pairs = [(places[a], places[b]) for a, b in texts]
        sizes = [len(a) * len(b) for a, b in pairs]
        found = []
        for run in _runs(sizes, _CELLS_AT_ONCE):
            cells = [np.add.outer(np.multiply(a, len(terms)), b).ravel() for a, b in pairs[run]]
            distinct, at = np.unique(np.concatenate(cells).astype(np.int64), return_inverse=True)
            used, ends = np.unique(np.divmod(distinct, len(terms) or 1), return_inverse=True)
            scores = self._cells([terms[i] for i in used.tolist()], *ends.reshape(2, -1))[at]
            spans = pairwise(accumulate(sizes[run], initial=0))
            found += [
                _phrase_score(scores[start:end].reshape(len(a), -1)) if end > start else np.nan
                for (a, _), (start, end) in zip(pairs[run], spans, strict=True)
            ]
        return found

    def _cells(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        # A bit for each of a term's words, so that few pairs need a closer look.
        bits = np.fromiter(map(_word_bits, terms), np.uint64, len(terms))
        close = np.flatnonzero(bits[left] & bits[right]).tolist()
        same = [at for at in close if same_word(terms[left[at]], terms[right[at]])]
        if len(left) and not same:
            return np.asarray(self.score_terms(terms, left, right), float)
        scores, differ = np.ones(len(left)), np.ones(len(left), bool)
        differ[same] = False
        if differ.any():
            scores[differ] = self.score_terms(terms, left[differ], right[differ])
        return scores

    def _grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        grid = self.term_matrix(rows, columns)
        grid[_same_cells(rows, columns)] = 1.0
        return grid

    def _terms(self, texts: Iterable[str]) -> tuple[list[Term], dict[str, Places]]:
        """The distinct terms, and where each text's terms are among them."""
        numbers: dict[Term, int] = {}
        places = {
            text: tuple([numbers.setdefault(term, len(numbers)) for term in terms])
            for text, terms in self.lexicon.phrases(texts).items()
        }
        return list(numbers), places


def _runs(sizes: Sequence[int], most: int) -> Iterator[slice]:
    """Slices that each hold about `most` of the sizes' sum, so that memory stays flat."""
    start = held = 0
    for end, size in enumerate(sizes, 1):
        held += size
        if held >= most or end == len(sizes):
            stop_if_abandoned()
            yield slice(start, end)
            start, held = end, 0


def _word_bits(term: Term) -> int:
    bits = 0
    for word in term.words:
        bits |= 1 << hash(word) % 64
    return bits


def _same_cells(rows: Sequence[Term], columns: Sequence[Term]) -> np.typing.NDArray[np.bool_]:
    columns_of = defaultdict(list)
    for column, term in enumerate(columns):
        for word in term.words:
            columns_of[word].append(column)
    same = np.zeros((len(rows), len(columns)), bool)
    for row, term in enumerate(rows):
        for column in chain.from_iterable(columns_of.get(word, ()) for word in term.words):
            same[row, column] = bool(same_word(term, columns[column]))
    return same


def _phrase_score(grid: Floats) -> float:
    return float(grid.max(axis=1).mean() + grid.max(axis=0).mean()) / 2


def _mean_of_best(grid: Floats, down: Sequence[Places], across: Sequence[Places]) -> Floats:
    """Half of `_phrase_score` for every pair of phrases, given where their terms are in `grid`."""
    best = _reduced(grid.T, across, np.maximum).T
    lengths = np.array([max(len(places), 1) for places in down])
    return np.asarray(_reduced(best, down, np.add) / lengths[:, None])


def _reduced(grid: Floats, groups: Sequence[Places], operation: np.ufunc) -> Floats:
    """One row for each group of rows; NaN for an empty group."""
    reduced = grid[[places[0] if places else 0 for places in groups]]
    for row, places in enumerate(groups):
        if len(places) != 1:
            reduced[row] = operation.reduce(grid[[*places]]) if places else np.nan
    return reduced
