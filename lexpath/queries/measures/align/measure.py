"""Texts compared by matching each word with its best partner, weighted by how much it tells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product

import numpy as np

from lexpath.queries.kernels.alignment import OVERLAP
from lexpath.queries.measures.align.aligner import EVIDENCE, Aligner, blocks
from lexpath.queries.measures.align.explanation import links
from lexpath.queries.measures.align.parameters import shipped_parameters
from lexpath.queries.measures.align.reader import MOST_WORDS, Reader, Text
from lexpath.queries.measures.align.vocabulary import Vocabulary
from lexpath.queries.measures.base import EMPTY_NOTE, Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.encoder import open_encoder
from lexpath.queries.measures.model import Model, shipped_model
from lexpath.results import Relatedness
from lexpath.runtime.types import Array, Floats

_BATCH_LETTERS = 2_000_000
_ROW_WORDS, _COLUMN_WORDS = 2_000, 30_000

Pairs = Sequence[tuple[str, str]]


class Align(Measure):
    """The model has no say where a text is empty or unknown, or both have the same words."""

    names: tuple[str, ...] = EVIDENCE

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        super().__init__(name, context)
        self.model = model or shipped_model(name)
        self._snapshot = self.store.snapshot()
        parameters, vocabulary = shipped_parameters(), Vocabulary(self._snapshot)
        self._reader = Reader(vocabulary, parameters)
        self._aligner = Aligner(vocabulary.ties, parameters.match)

    def vectors(self, texts: Sequence[str]) -> Floats | None:
        """Unit rows, if their cosine is one more piece of evidence."""
        return None

    def is_unknown(self, text: Text) -> bool:
        """A lone word that neither network nor corpus has. It has a score only if it matches."""
        return len(text.words) == 1 and not self._reader.knows(text.words[0])

    def unknown(self, texts: Iterable[str]) -> list[str]:
        distinct = list(dict.fromkeys(texts))
        read = zip(distinct, self._reader.read(distinct), strict=True)
        return [text for text, words in read if self.is_unknown(words)]

    def scores(self, pairs: Pairs) -> Floats:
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
        scores = np.empty((len(rows), len(columns)))
        down, across = self._reader.read(rows), self._reader.read(columns)
        for top, left in product(blocks(down, _ROW_WORDS), blocks(across, _COLUMN_WORDS)):
            vectors = self.vectors(rows[top]), self.vectors(columns[left])
            self._fill(scores[top, left], down[top], across[left], *vectors)
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        texts = self._reader.read((a, b))
        if not all(text.words for text in texts):
            return self.result(a, b, score=0.0, notes=(EMPTY_NOTE,))
        packed = self._reader.pack(texts)
        evidence, grid = self._aligner.pair(packed)
        if (vectors := self.vectors((a, b))) is not None:
            evidence = np.append(evidence, vectors[0] @ vectors[1])
        evidence, kinds = evidence.round(9), self._kinds(texts)
        score = float(self._settled(evidence, kinds[0], kinds[1]))
        if np.isnan(score):
            raise self.lexicon.unknown(a if self.is_unknown(texts[0]) else b)
        alignment = links(self._snapshot, texts[0], texts[1], packed, grid)
        cut = f"Only the {MOST_WORDS:,} weightiest different words of a text are aligned."
        return self.result(
            a,
            b,
            score=score,
            notes=(cut,) if any(text.is_cut for text in texts) else (),
            opposites=any(link.note == "opposites" for link in alignment),
            parts=() if score == 1 else self.model.parts(evidence),
            alignment=alignment,
        )

    def _weighed(self, pairs: Pairs) -> tuple[Floats, Array, Array]:
        """The evidence for each pair, and the kinds of its two texts."""
        numbers: dict[str, int] = {}
        places = [numbers.setdefault(text, len(numbers)) for text in chain.from_iterable(pairs)]
        ends, texts = np.array(places).reshape(-1, 2), self._reader.read(numbers)
        evidence = self._aligner.pairs(self._reader.pack(texts), ends)
        if (vectors := self.vectors(list(numbers))) is not None:
            cosines = [vectors[a] @ vectors[b] for a, b in ends.tolist()]
            evidence = np.column_stack([evidence, cosines])
        kinds = self._kinds(texts)
        return evidence.round(9), kinds[ends[:, 0]], kinds[ends[:, 1]]

    def _fill(
        self,
        scores: Floats,
        rows: Sequence[Text],
        columns: Sequence[Text],
        row_vectors: Floats | None,
        column_vectors: Floats | None,
    ) -> None:
        down, across = np.split(self._kinds([*rows, *columns]), [len(rows)])

        def take(part: slice, evidence: Floats) -> None:
            if row_vectors is not None and column_vectors is not None:
                evidence = np.dstack([evidence, row_vectors[part] @ column_vectors.T])
            scores[part] = self._settled(evidence.round(9), down[part, None], across)

        self._aligner.matrix(self._reader.pack(rows), self._reader.pack(columns), take)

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
    names = (*EVIDENCE, "encoder")

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        self._encoder = open_encoder()  # first, so that a missing extra is reported at once
        super().__init__(name, context, model)

    def vectors(self, texts: Sequence[str]) -> Floats:
        return self._encoder.encode(texts)

    def is_unknown(self, text: Text) -> bool:
        return False


def _batches(pairs: Pairs) -> Iterator[Pairs]:
    start = letters = 0
    for end, (a, b) in enumerate(pairs, 1):
        letters += len(a) + len(b) + 20
        if letters >= _BATCH_LETTERS or end == len(pairs):
            yield pairs[start:end]
            start, letters = end, 0
