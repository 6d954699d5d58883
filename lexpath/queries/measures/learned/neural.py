"""A learned measure with the sentence encoder as one more source, which also reads other words.

Where the network lacks a word, the encoder speaks alone, with a weight and a baseline of its own.
For a phrase that is no entry, that score is averaged with the score of the content words.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple

import numpy as np

from lexpath import limits
from lexpath.queries.measures.learned.evidence.encoded import Encoded
from lexpath.queries.measures.learned.evidence.source import Source
from lexpath.queries.measures.learned.measure import LearnedMeasure
from lexpath.results import Part, Relatedness
from lexpath.runtime.types import Array, Floats
from lexpath.text.lexicon import pin_in
from lexpath.text.terms import Term
from lexpath.text.words import tokens, word_id, word_label

_ALONE = ("encoder alone", "no entry")
_ENTRY, _PHRASE, _OUTSIDE, _UNREADABLE = range(4)  # a pair is of the later of its two kinds
_AT_ONCE = 2_048


class _Readings(NamedTuple):
    kinds: Array
    forms: Array  # what the encoder reads


class NeuralMeasure(LearnedMeasure):
    """Comes before `Blend` or `Similar` among a class's bases."""

    word_share: ClassVar[float]  # of a term's vector; its definitions have the rest
    near_pool = 200

    def open_sources(self) -> list[Source]:
        # First, so that a missing extra is reported before anything slow is prepared.
        self._encoded = Encoded(self.snapshot, self.seeds, self.word_share)
        return [*super().open_sources(), self._encoded]  # type: ignore[safe-super]

    @property
    def names(self) -> tuple[str, ...]:
        return (*super().names, *_ALONE)

    def unknown(self, texts: Iterable[str]) -> list[str]:
        phrases = self.lexicon.phrases(texts).items()
        return [text for text, terms in phrases if _reading(text, terms)[0] == _UNREADABLE]

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        scores = super().scores(pairs)
        a, b = (self._read([pair[side] for pair in pairs]) for side in (0, 1))
        at = np.flatnonzero(np.isin(np.maximum(a.kinds, b.kinds), (_PHRASE, _OUTSIDE)))
        cosines = self._cosines(a.forms[at], b.forms[at])
        scores[at] = self._merged(scores[at], cosines, a.forms[at] == b.forms[at])
        return scores

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        scores = super().matrix(rows, columns)
        down, across = self._read(rows), self._read(columns)
        if not (down.kinds.any() or across.kinds.any()):
            return scores
        vectors = self._encoded.of_texts(down.forms.tolist())
        for start in range(0, len(columns), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            others = self._encoded.of_texts(across.forms[part].tolist())
            for row, (kind, form) in enumerate(zip(*down, strict=True)):
                kinds = np.maximum(kind, across.kinds[part])
                at = (kinds == _PHRASE) | (kinds == _OUTSIDE)
                cells, cosines = scores[row, part], (others @ vectors[row])[at]
                cells[at] = self._merged(cells[at], cosines, across.forms[part][at] == form)
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        kinds, forms = self._read([a, b])
        if kinds.max() == _UNREADABLE:
            raise self.lexicon.unknown((a, b)[kinds.argmax()])
        if kinds.max() == _ENTRY:
            return super().explain(a, b, paths)
        score = float(self.scores([(a, b)])[0])
        evidence = self.evidence_alone([(a, b)])[0]
        if kinds.max() == _PHRASE:
            words, alone = super().explain(a, b, paths), float(self.model.scores(evidence))
            parts = (
                Part("content words", words.score, words.score / 2),
                Part(_ALONE[0], alone, alone / 2),
            )
            result = replace(words, score=score, parts=parts)
        else:
            outside = dict.fromkeys(
                text for text, kind in zip((a, b), kinds, strict=True) if kind == _OUTSIDE
            )
            notes = tuple(
                f"{self.lexicon.unknown(text)} The encoder alone scores it." for text in outside
            )
            shown = (
                part for part in self.model.parts(evidence) if part.name in (*_ALONE, "baseline")
            )
            result = self.result(a, b, score=score, notes=notes, parts=tuple(shown))
        return replace(result, parts=()) if forms[0] == forms[1] else result

    def explain_terms(self, a: str, b: str, terms: tuple[Term, Term], paths: int) -> Relatedness:
        result = super().explain_terms(a, b, terms, paths)
        return replace(result, parts=tuple(p for p in result.parts if p.name not in _ALONE))

    def evidence(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        evidence = super().evidence(pairs)
        a, b = (self._read([pair[side] for pair in pairs]) for side in (0, 1))
        at = np.flatnonzero((np.maximum(a.kinds, b.kinds) == _OUTSIDE) & (a.forms != b.forms))
        evidence[at] = self.evidence_alone([pairs[i] for i in at.tolist()])
        return evidence

    def evidence_alone(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """What the evidence would be if the network lacked these words."""
        a, b = (self._read([pair[side] for pair in pairs]) for side in (0, 1))
        return self._alone(self._cosines(a.forms, b.forms))

    def joined(self, values: list[Floats]) -> Floats:
        return super().joined([*values, np.zeros((*values[0].shape[:-1], len(_ALONE)))])

    def _alone(self, cosines: Floats) -> Floats:
        evidence = np.zeros((len(cosines), len(self.names)))
        evidence[:, -2], evidence[:, -1] = cosines.round(9), 1
        return evidence

    def _merged(self, scores: Floats, cosines: Floats, same: Array) -> Floats:
        alone = self.model.scores(self._alone(cosines))
        return np.where(same, 1.0, np.where(np.isnan(scores), alone, (scores + alone) / 2))

    def _cosines(self, a: Array, b: Array) -> Floats:
        cosines = np.empty(len(a))
        for start in range(0, len(a), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            vectors = (self._encoded.of_texts(forms[part].tolist()) for forms in (a, b))
            cosines[part] = np.einsum("ij,ij->i", *vectors)
        return cosines

    def _read(self, texts: Sequence[str]) -> _Readings:
        found = {text: _reading(text, terms) for text, terms in self.lexicon.phrases(texts).items()}
        kinds, forms = ([found[text][field] for text in texts] for field in (0, 1))
        return _Readings(np.array(kinds, int), np.array(forms, object))


def _reading(text: str, terms: Sequence[Term]) -> tuple[int, str]:
    if len(terms) == 1:
        return _ENTRY, word_label(terms[0].words[0])
    if len(text) > limits.WORD_LENGTH.most or not tokens(text):
        return _UNREADABLE, ""
    id = word_id(text)
    if not terms and (pin := pin_in(id)) and (pin["synset"] or pin["rank"] or "#" in id):
        return _UNREADABLE, ""  # only the network has senses
    return _PHRASE if terms else _OUTSIDE, word_label(id)
