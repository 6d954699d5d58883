"""One measure for any input: `blend-neural` for words, and `align-neural` for texts."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, compress, product

import numpy as np

from lexpath.errors import Unavailable
from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.measures.base import EMPTY_NOTE, Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.readings import Basis, encoded
from lexpath.queries.measures.learned.measure import LearnedMeasure
from lexpath.results import Part, Relatedness
from lexpath.runtime.memo import Memo
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Array, Floats
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.tokens import parts, tokens

FOR_WORDS, FOR_TEXTS = "blend-neural", "align-neural"
WORD, PHRASE, TEXT, EMPTY = range(4)
# For each two kinds of input, the share of the score that each measure gives. Of two phrases,
# the measure for texts has the greater say, since only it sees opposites and word order.
_BY_WORDS = np.array([[1, 1, 0, 0], [1, 0.3, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
_BY_TEXTS = np.array([[0, 0, 1, 0], [0, 0.7, 1, 0], [1, 1, 1, 0], [0, 0, 0, 0]])
_LONGEST_PHRASE, _MOST_LETTERS = 3, 100
_GRAMMAR = STOP_WORDS | {"non", "never", "dont", "cant", "wont", "isnt"}
_WITHIN_NAMES = ("of", "and")  # Bank of England is a phrase
_REMEMBERED = 300_000
_AT_ONCE = 4_096


class Best(Measure):
    """A phrase is two or three content words. With a stop word, number or symbol, it is a text."""

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self._kinds_of = Memo(self._read_kinds, _REMEMBERED)

    @property
    def words(self) -> LearnedMeasure:
        measure = self.context.measure(FOR_WORDS)
        assert isinstance(measure, LearnedMeasure)
        return measure

    @property
    def texts(self) -> Measure:
        with _naming_align():
            return self.context.measure(FOR_TEXTS)

    def unknown(self, texts: Iterable[str]) -> list[str]:
        """Only a pin to a sense that does not exist has no score."""
        words = self._words_among(texts)
        return self.words.unknown(words) if words else []

    def remarks(self, texts: Iterable[str]) -> dict[str, str]:
        words = self._words_among(texts)
        return self.words.remarks(words) if words else {}

    def with_vectors(self) -> LearnedMeasure:
        return self.words

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        kinds = self.kinds(list(chain.from_iterable(pairs)))
        scores = np.zeros(len(pairs))
        for table in (_BY_TEXTS, _BY_WORDS):
            if (shares := table[kinds[::2], kinds[1::2]]).any():
                at = shares > 0
                scores[at] += shares[at] * self._of(table).scores(list(compress(pairs, at)))
        return scores

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        down, across = self.kinds(rows), self.kinds(columns)
        scores = np.zeros((len(rows), len(columns)))
        for table, kind in product((_BY_TEXTS, _BY_WORDS), np.unique(down)):
            if (shares := table[kind, across]).any():
                some, others = down == kind, shares > 0
                sides = list(compress(rows, some)), list(compress(columns, others))
                block = self._of(table).matrix(*sides)
                if block.shape == scores.shape and shares.min() == 1:
                    return block
                scores[np.ix_(some, others)] += shares[others] * block
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        return next(self.explain_each([(a, b)], paths))

    def explain_each(
        self, pairs: Sequence[tuple[str, str]], paths: int = 0
    ) -> Iterator[Relatedness]:
        kinds = self.kinds(list(chain.from_iterable(pairs)))
        by_texts, by_words = (table[kinds[::2], kinds[1::2]] for table in (_BY_TEXTS, _BY_WORDS))
        as_texts, mixed = (list(compress(pairs, at)) for at in (by_texts, by_texts * by_words))
        results = self.texts.explain_each(as_texts, paths) if as_texts else iter(())
        word_scores = iter(self.words.scores(mixed).tolist() if mixed else ())
        for (a, b), texts, words in zip(pairs, by_texts.tolist(), by_words.tolist(), strict=True):
            stop_if_abandoned()
            if texts and words:
                result, score = next(results), next(word_scores)
                both = (
                    Part("as texts", result.score, texts * result.score),
                    Part("as words", score, words * score),
                )
                total = sum(part.share for part in both)
                yield replace(result, measure=self.name, score=total, parts=both)
            elif texts or words:
                result = next(results) if texts else self.words.explain(a, b, paths)
                yield replace(result, measure=self.name)
            else:
                yield self.result(a, b, score=0.0, notes=(EMPTY_NOTE,))

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text, in the one space of the shipped vectors.

        A row is all zeros only if there is nothing to read, as in an empty text.
        """
        kinds, reader = self.kinds(texts), self.words.reader
        rows = np.zeros((len(texts), DIMENSIONS), np.float32)
        for at, some in _batches(texts, kinds < TEXT):
            readings = reader.read(some)
            if (is_unknown := readings.bases == Basis.UNKNOWN).any():
                raise self.lexicon.unknown(some[is_unknown.argmax()])
            rows[at] = readings.vectors
        for at, some in _batches(texts, kinds == TEXT):
            with _naming_align():
                rows[at] = encoded(some, "text")
        return rows

    def _of(self, table: Array) -> Measure:
        return self.words if table is _BY_WORDS else self.texts

    def _words_among(self, texts: Iterable[str]) -> list[str]:
        return [text for text, kind in self._kinds_of(texts).items() if kind == WORD]

    def kinds(self, texts: Sequence[str]) -> Array:
        """WORD, PHRASE, TEXT or EMPTY for each."""
        return np.fromiter(map(self._kinds_of(texts).__getitem__, texts), int, len(texts))

    def _read_kinds(self, texts: list[str]) -> dict[str, int]:
        entries = self.lexicon.entries(texts)
        return {text: WORD if entries[text] else _kind_of_no_entry(text) for text in texts}


def _kind_of_no_entry(text: str) -> int:
    if not text.strip():
        return EMPTY
    found = tokens(text) if len(text) <= _MOST_LETTERS else []
    if len(found) == 1 and found[0].kind == "pin":
        return WORD
    words = [part for token in found for part in parts(token.form)]
    words[1:-1] = [word for word in words[1:-1] if word not in _WITHIN_NAMES]
    if not 0 < len(words) <= _LONGEST_PHRASE or any(token.kind != "word" for token in found):
        return TEXT
    if len(words) == 1:
        return WORD
    return PHRASE if _GRAMMAR.isdisjoint(words) else TEXT


def _batches(texts: Sequence[str], wanted: Array) -> Iterator[tuple[Array, list[str]]]:
    places = np.flatnonzero(wanted)
    for start in range(0, len(places), _AT_ONCE):
        at = places[start : start + _AT_ONCE]
        yield at, [texts[place] for place in at.tolist()]


@contextmanager
def _naming_align() -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise Unavailable(f"{error} To compare texts with no model, use --measure align.") from None
