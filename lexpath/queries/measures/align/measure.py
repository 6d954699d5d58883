"""Texts compared by matching each word with its best partner, weighted by how much it tells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import isnan

import numpy as np

from lexpath.queries.kernels.alignment import NEGATION, OPPOSITES, OVERLAP
from lexpath.queries.measures.align.aligner import EVIDENCE, Aligner, runs
from lexpath.queries.measures.align.explanation import links
from lexpath.queries.measures.align.parameters import shipped_parameters
from lexpath.queries.measures.align.reader import (
    MOST_WORDS,
    REQUEST,
    STATEMENT,
    Packed,
    Reader,
    Text,
)
from lexpath.queries.measures.align.vocabulary import Vocabulary
from lexpath.queries.measures.align.wording import in_words
from lexpath.queries.measures.base import EMPTY_NOTE, Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.encoder import open_encoder
from lexpath.queries.measures.model import Model, shipped_model
from lexpath.queries.measures.wordings import wordings_of
from lexpath.results import Relatedness
from lexpath.runtime.types import Array, Floats, Ints

_BATCH_LETTERS, _EXPLAINED_LETTERS = 400_000, 40_000
_ROW_WORDS, _COLUMN_WORDS = 2_000, 30_000
_SHORT = 10  # words in both texts
_PLAINLY_OPPOSED = 0.3  # a link in a long text, or between texts that differ anyway, stays below it
_CUT_NOTE = f"Only the {MOST_WORDS:,} weightiest different words of a text are aligned."

Pairs = Sequence[tuple[str, str]]


def all_evidence(aligned: Floats, cosines: Floats, texts: Packed, a: Ints, b: Ints) -> Floats:
    """For texts a and b, add what follows from the cosine of the whole texts.

    Short texts lose more for a mismatch. Messages share many words of mere politeness, so between
    two of them the cosine may take the place of the overlap. A denial does not contradict a
    request: whoever asks "How do I log in?" cannot log in.
    """
    overlap, lengths = aligned[..., OVERLAP], np.diff(texts.starts)
    shortness = np.sqrt(_SHORT / np.maximum(lengths[a] + lengths[b], _SHORT))
    brevity = shortness * (1 - (overlap + cosines) / 2)
    first, second = texts.moods[a], texts.moods[b]
    messages = ((first != STATEMENT) & (second != STATEMENT)) * (cosines - overlap)
    evidence = np.concatenate([aligned, np.stack([brevity, cosines, messages], -1)], -1)
    evidence[..., NEGATION] *= (first == REQUEST) == (second == REQUEST)
    return evidence.round(9)


class Align(Measure):
    """The model has no say where a text is empty or unknown, or both have the same words."""

    names: tuple[str, ...] = (*EVIDENCE, "brevity", "vectors")

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        super().__init__(name, context)
        self.model = model or shipped_model(name)
        self._snapshot = self.store.snapshot()
        parameters, vocabulary = shipped_parameters(), Vocabulary(self._snapshot, self.lexicon)
        self._reader = Reader(vocabulary, parameters)
        self._aligner = Aligner(vocabulary.ties, parameters.match)
        self._wordings = wordings_of(context)

    def vectors(self, texts: Sequence[str], packed: Packed) -> Floats:
        """A unit row for each whole text."""
        return packed.vectors()

    def is_unknown(self, text: Text) -> bool:
        """A lone word with no entry and no vector. It has a score only if it matches."""
        return len(text.words) == 1 and not self._reader.knows(text.words[0])

    def unknown(self, texts: Iterable[str]) -> list[str]:
        distinct = list(dict.fromkeys(texts))
        read = zip(distinct, self._reader.read(self._wordings.labels(distinct)), strict=True)
        return [text for text, words in read if self.is_unknown(words)]

    def scores(self, pairs: Pairs) -> Floats:
        return self._wordings.closest(pairs, self._scores)[1]

    def _scores(self, pairs: Pairs) -> Floats:
        scores = [self._settled(*self._weighed(batch)) for batch in _batches(pairs)]
        return np.concatenate([np.empty(0), *scores])

    def evidence(self, pairs: Pairs) -> Floats:
        rows = [np.empty((0, len(self.names)))]
        for batch in _batches(pairs):
            evidence, a, b = self._weighed(batch)
            is_open = self._settled(evidence, a, b) == self.model.scores(evidence)
            rows.append(np.where(is_open[:, None], evidence, np.nan))
        return np.concatenate(rows)

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        return self._wordings.matrix(rows, columns, self._matrix)

    def _matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        scores = np.empty((len(rows), len(columns)))
        down, across = self._reader.read(rows), self._reader.read(columns)
        for top, left in product(runs(down, _ROW_WORDS), runs(across, _COLUMN_WORDS)):
            self._fill(scores[top, left], [*rows[top], *columns[left]], down[top] + across[left])
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        return next(self.explain_each([(a, b)]))

    def explain_each(self, pairs: Pairs, paths: int = 0) -> Iterator[Relatedness]:
        return chain.from_iterable(map(self._explained, _batches(pairs, _EXPLAINED_LETTERS)))

    def _explained(self, pairs: Pairs) -> Iterator[Relatedness]:
        has_concepts = self._wordings.of(chain.from_iterable(pairs))
        worded = self._wordings.closest(pairs, self._scores)[0] if has_concepts else pairs
        texts, packed, ends, cosines = self._read(worded)
        aligned, findings, cells = self._aligner.align(packed, ends)
        evidence = self._evidence(aligned, cosines, packed, *ends.T)
        scores = self._settled(evidence, *self._kinds(texts)[ends.T]).tolist()
        rows = zip(ends.tolist(), scores, evidence, self.model.parts_of_each(evidence), strict=True)
        for (a, b), read_as, ((i, j), score, row, parts) in zip(pairs, worded, rows, strict=True):
            both = texts[i], texts[j]
            height, width = len(texts[i].words), len(texts[j].words)
            own_findings, findings = findings[: height + width], findings[height + width :]
            own_cells, cells = cells[: height * width], cells[height * width :]
            if not (height and width):
                yield self.result(a, b, score=0.0, notes=(EMPTY_NOTE,))
                continue
            if isnan(score):
                raise self.lexicon.unknown(a if self.is_unknown(texts[i]) else b)
            yield self.result(
                a,
                b,
                score=score,
                notes=(_CUT_NOTE,) if any(text.is_cut for text in both) else (),
                read_as=None if read_as == (a, b) else read_as,
                opposites=bool(row[OPPOSITES] >= _PLAINLY_OPPOSED),
                parts=() if score == 1 else parts,
                alignment=links(self._snapshot, both, own_findings, own_cells),
            )

    def _weighed(self, pairs: Pairs) -> tuple[Floats, Array, Array]:
        """The evidence for each pair, and the kinds of its two texts."""
        texts, packed, ends, cosines = self._read(pairs)
        evidence = self._evidence(self._aligner.pairs(packed, ends), cosines, packed, *ends.T)
        a, b = self._kinds(texts)[ends.T]
        return evidence, a, b

    def _read(self, pairs: Pairs) -> tuple[list[Text], Packed, Ints, Floats]:
        """The distinct texts, the two numbers of each pair among them, and its cosine."""
        numbers: dict[str, int] = {}
        places = [numbers.setdefault(text, len(numbers)) for text in chain.from_iterable(pairs)]
        ends, texts = np.array(places).reshape(-1, 2), self._reader.read(numbers)
        packed = self._reader.pack(texts)
        vectors = self.vectors(list(numbers), packed)
        return texts, packed, ends, np.einsum("ij,ij->i", vectors[ends[:, 0]], vectors[ends[:, 1]])

    def _fill(self, scores: Floats, typed: Sequence[str], texts: Sequence[Text]) -> None:
        """The texts are those of the rows, and then those of the columns."""
        packed, kinds, rest = self._reader.pack(texts), self._kinds(texts), slice(len(scores), None)
        vectors, numbers = self.vectors(typed, packed), np.arange(len(texts))

        def take(part: slice, aligned: Floats) -> None:
            cosines = vectors[part] @ vectors[rest].T
            evidence = self._evidence(aligned, cosines, packed, numbers[part, None], numbers[rest])
            scores[part] = self._settled(evidence, kinds[part, None], kinds[rest])

        self._aligner.matrix(packed, len(scores), take)

    def _evidence(self, aligned: Floats, cosines: Floats, texts: Packed, *ends: Ints) -> Floats:
        return all_evidence(aligned, cosines, texts, *ends)[..., : len(self.names)]

    def _kinds(self, texts: Sequence[Text]) -> Array:
        """A number that texts share if they have the same words: 0 if none, negative if unknown."""
        numbers: dict[object, int] = {(): 0}
        kinds = [numbers.setdefault(text.words, len(numbers)) for text in texts]
        return np.array(
            [-k if self.is_unknown(t) else k for k, t in zip(kinds, texts, strict=True)]
        )

    def _settled(self, evidence: Floats, a: Array, b: Array) -> Floats:
        scores = np.where(a == b, 1.0, self.model.scores(evidence))
        scores[((a < 0) | (b < 0)) & (evidence[..., OVERLAP] == 0)] = np.nan
        scores[(a == 0) | (b == 0)] = 0
        return scores


class AlignNeural(Align):
    names = (*EVIDENCE, "brevity", "encoder", "messages")

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        self._encoder = open_encoder()  # first, so that a failed download is reported at once
        super().__init__(name, context, model)

    def vectors(self, texts: Sequence[str], packed: Packed) -> Floats:
        return self._encoder.encode([in_words(text) for text in texts])

    def is_unknown(self, text: Text) -> bool:
        return False


def _batches(pairs: Pairs, most_letters: int = _BATCH_LETTERS) -> Iterator[Pairs]:
    start = letters = 0
    for end, (a, b) in enumerate(pairs, 1):
        letters += len(a) + len(b) + 20
        if letters >= most_letters or end == len(pairs):
            yield pairs[start:end]
            start, letters = end, 0
