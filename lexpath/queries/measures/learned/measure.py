"""What `blend` and `similar` share: sources of evidence about two terms, weighed by a model.

Where the network lacks a word, its vector speaks alone, with a weight and a baseline of its own.
For a phrase that is no entry, that score is averaged with the score of the content words.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, compress, product
from typing import Any, ClassVar, Protocol

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.evidence.cosines import Cosines
from lexpath.queries.measures.learned.evidence.readings import Basis, TextVectors, VectorReader
from lexpath.queries.measures.learned.evidence.seeds import Seeds
from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.queries.measures.learned.evidence.walks import Walks
from lexpath.queries.measures.model import Model, shipped_model
from lexpath.queries.measures.paths import CheapestPath, published_paths
from lexpath.queries.measures.word_measure import SPLIT, WordMeasure
from lexpath.results import Part, Relatedness
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.text.lexicon import Lexicon
from lexpath.text.terms import Term, same_word

ALONE = ("vectors alone", "no entry")
_NOTES = {
    Basis.TABLE: "{!r} is not in the network, so its vector alone scores it.",
    Basis.ENCODER: "{!r} is not a known word, so only the encoder and its spelling score it.",
    Basis.SPELLING: "{!r} is not a known word, so only its spelling scores it.",
}
_STATUSES = {
    Basis.CONTENT_WORDS: SPLIT,
    Basis.TABLE: "vector only",
    Basis.ENCODER: "encoder only",
    Basis.SPELLING: "spelling only",
}
_PAIRS_AT_ONCE = 4_096
_SIDE = 1_024  # of a block of a matrix

Pairs = Sequence[tuple[str, str]]


class Evidence(Protocol):
    """Values are symmetric, and about 0 for terms that have nothing to do with each other."""

    names: ClassVar[tuple[str, ...]]  # of the last axis of what it gives

    def __init__(self, snapshot: Snapshot, seeds: Seeds) -> None: ...

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """The values for terms[left[i]] and terms[right[i]]."""

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        """The values for each row and each column."""


Kinds = Sequence[type[Evidence]]


class LearnedMeasure(WordMeasure):
    """Its evidence comes from arrays, so on Neo4j it works on a snapshot of the server's graph."""

    kinds: ClassVar[Kinds]  # one to which the model gives no weight is skipped
    shown_walks: ClassVar[type[Walks]]
    guesses: ClassVar[bool] = False  # whether it reads words that the table lacks

    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        super().__init__(name, context)
        self.model = model or shipped_model(name)
        self.names = (*chain.from_iterable(kind.names for kind in self.kinds), *ALONE)
        self.snapshot = self.store.snapshot()
        seeds = Seeds(self.snapshot)
        self.source: Callable[[type[Evidence]], Any] = cache(lambda k: k(self.snapshot, seeds))
        cosines: Cosines = self.source(Cosines)
        self.vectors = cosines.vectors
        self._weighed = [k for k in self.kinds if any(map(self.model.weights.get, k.names))]
        for kind in self._weighed:
            self.source(kind)
        self.reader = VectorReader(self.lexicon, cosines, self.guesses)

    @cached_property
    def paths(self) -> CheapestPath:
        return published_paths(self.context.embedded())

    def unknown(self, texts: Iterable[str]) -> list[str]:
        bases = self.reader.bases(super().unknown(texts))
        return [text for text, basis in bases.items() if basis == Basis.UNKNOWN]

    def remarks(self, texts: Iterable[str]) -> dict[str, str]:
        """For each text that is no entry but has a score, what that rests on."""
        loose = [text for text, term in self.lexicon.entries(texts).items() if not term]
        return {
            text: f"{_STATUSES[max(basis, Basis.CONTENT_WORDS)]}: {text:.80}"
            for text, basis in self.reader.bases(loose).items()
            if basis != Basis.UNKNOWN
        }

    def with_vectors(self) -> "LearnedMeasure":
        return self

    def words_near(self, vectors: Floats, n: int) -> list[str]:
        """The ids of the n words of the network that lie nearest to the mean of some vectors."""
        mean = unit(vectors.sum(axis=0, keepdims=True))[0]
        return [self.snapshot.ids[word] for word in self.vectors.nearest(mean, n).tolist()]

    def scores(self, pairs: Pairs) -> Floats:
        scores, loose = super().scores(pairs), self._loose(chain.from_iterable(pairs))
        places = (
            [at for at, (a, b) in enumerate(pairs) if a in loose or b in loose] if loose else []
        )
        for start in range(0, len(places), _PAIRS_AT_ONCE):
            at = places[start : start + _PAIRS_AT_ONCE]
            a, b, cosines = self._read([pairs[i] for i in at])
            bases = np.maximum(a.bases, b.bases)
            scores[at] = self._merged(scores[at], cosines, bases, a.forms == b.forms)
        return scores

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        scores = super().matrix(rows, columns)
        for down, across in _blocks(rows, columns) if self._loose(chain(rows, columns)) else ():
            a, b = self.reader.read(rows[down]), self.reader.read(columns[across])
            bases, same = np.maximum.outer(a.bases, b.bases), np.equal.outer(a.forms, b.forms)
            cosines = a.vectors @ b.vectors.T
            scores[down, across] = self._merged(scores[down, across], cosines, bases, same)
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        if not self._loose((a, b)):
            return super().explain(a, b, paths)
        bases = self.reader.bases((a, b))
        if Basis.UNKNOWN in bases.values():
            raise self.lexicon.unknown(max(bases, key=bases.__getitem__))
        score, evidence = float(self.scores([(a, b)])[0]), self.evidence_alone([(a, b)])[0]
        if max(bases.values()) == Basis.CONTENT_WORDS:
            result, alone = super().explain(a, b, paths), float(self.model.scores(evidence))
            halves = {"content words": result.score, ALONE[0]: alone}
            parts = [Part(name, value, value / 2) for name, value in halves.items()]
        else:
            notes = [self._note(text, basis) for text, basis in bases.items() if basis in _NOTES]
            result = self.result(a, b, score=score, notes=tuple(notes))
            parts = [p for p in self.model.parts(evidence) if p.name in (*ALONE, "baseline")]
        return replace(result, score=score, parts=() if score == 1 else tuple(parts))

    def evidence(self, pairs: Pairs) -> Floats:
        """NaN for a pair with an unknown word, a phrase, or the same word twice."""
        plain = plain_pairs(self.lexicon, pairs)
        evidence = np.full((len(pairs), len(self.names)), np.nan)
        left = np.arange(0, 2 * len(plain), 2)
        terms = list(chain(*plain.values()))
        evidence[list(plain)] = self._in_batches(terms, left, left + 1, self.kinds)
        is_loose = np.isnan(evidence[:, 0])
        a, b, cosines = self._read(list(compress(pairs, is_loose)))
        is_alone = np.isin(np.maximum(a.bases, b.bases), list(_NOTES)) & (a.forms != b.forms)
        evidence[is_loose] = np.where(is_alone[:, None], self._alone(cosines), np.nan)
        return evidence

    def evidence_alone(self, pairs: Pairs) -> Floats:
        """What the evidence would be if the network lacked these words."""
        return self._alone(self._read(pairs)[2])

    def score_terms(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        return self.model.scores(self._in_batches(terms, left, right, self._weighed))

    def term_matrix(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        scores = np.empty((len(rows), len(columns)))
        for down, across in _blocks(rows, columns):
            grids = {k: self.source(k).grid(rows[down], columns[across]) for k in self._weighed}
            block = scores[down, across]
            block[:] = self.model.scores(self._joined(grids, block.shape))
        return scores

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        evidence = self._evidence(terms, np.array([0]), np.array([1]), self._weighed)[0]
        shown = {"baseline", *chain.from_iterable(kind.names for kind in self._weighed)}
        counts = bool(self.model.weights.get("path"))
        if counts or paths:
            result = self.paths.explain_terms(a, b, terms, paths)
        else:
            result = self.result(a, b, score=0.0, used=(terms[0].words[0], terms[1].words[0]))
        return replace(
            result,
            path_counts=counts,
            measure=self.name,
            network=self.store.manifest.provenance,
            score=float(self.model.scores(evidence)),
            notes=(),
            parts=tuple(part for part in self.model.parts(evidence) if part.name in shown),
            shared=self.source(self.shown_walks).shared(*terms),
        )

    def _note(self, text: str, basis: Basis) -> str:
        note = _NOTES[basis].format(text.strip())
        meant = self.lexicon.suggestions(text, 1, slips=2) if basis > Basis.TABLE else []
        return f"{note} Did you mean {meant[0]!r}?" if meant else note

    def _loose(self, texts: Iterable[str]) -> set[str]:
        """Those that do not stand for just one term."""
        return {text for text, terms in self.lexicon.phrases(texts).items() if len(terms) != 1}

    def _read(self, pairs: Pairs) -> tuple[TextVectors, TextVectors, Floats]:
        a, b = (self.reader.read([pair[side] for pair in pairs]) for side in (0, 1))
        return a, b, np.einsum("ij,ij->i", a.vectors, b.vectors)

    def _alone(self, cosines: Floats) -> Floats:
        evidence = np.zeros((*cosines.shape, len(self.names)))
        evidence[..., -2], evidence[..., -1] = cosines.round(9), 1
        return evidence

    def _merged(self, scores: Floats, cosines: Floats, bases: Array, same: Array) -> Floats:
        """`scores` are those of the content words."""
        alone = self.model.scores(self._alone(cosines))
        cases = [bases == Basis.ENTRY, bases == Basis.UNKNOWN, same, bases == Basis.CONTENT_WORDS]
        return np.select(cases, [scores, np.nan, 1.0, (scores + alone) / 2], alone)

    def _in_batches(self, terms: Sequence[Term], left: Ints, right: Ints, kinds: Kinds) -> Floats:
        evidence = np.empty((len(left), len(self.names)))
        for start in range(0, len(left), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            used, ends = np.unique([left[part], right[part]], return_inverse=True)
            first, second = ends.reshape(2, -1)
            evidence[part] = self._evidence([terms[i] for i in used], first, second, kinds)
        return evidence

    def _evidence(self, terms: Sequence[Term], left: Ints, right: Ints, kinds: Kinds) -> Floats:
        values = {kind: self.source(kind).pairs(terms, left, right) for kind in kinds}
        return self._joined(values, left.shape)

    def _joined(self, values: Mapping[type[Evidence], Floats], shape: tuple[int, ...]) -> Floats:
        """Rounded, so that the order of a sum cannot tell a pair from its mirror image."""
        evidence = np.zeros((*shape, len(self.names)))
        for kind, columns in values.items():
            first = self.names.index(kind.names[0])
            evidence[..., first : first + len(kind.names)] = columns.round(9)
        return evidence


def plain_pairs(lexicon: Lexicon, pairs: Pairs) -> dict[int, tuple[Term, Term]]:
    """The terms of each pair of two different entries, by its place."""
    phrases = lexicon.phrases(chain.from_iterable(pairs))
    return {
        place: (phrases[a][0], phrases[b][0])
        for place, (a, b) in enumerate(pairs)
        if len(phrases[a]) == len(phrases[b]) == 1 and not same_word(phrases[a][0], phrases[b][0])
    }


def _blocks(rows: Sequence[object], columns: Sequence[object]) -> Iterable[tuple[slice, ...]]:
    starts = (range(0, len(side), _SIDE) for side in (rows, columns))
    return product(*([slice(start, start + _SIDE) for start in side] for side in starts))
