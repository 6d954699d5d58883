"""A vector for any typed text, and what it rests on: the table, the encoder or the spelling."""

import logging
from collections.abc import Mapping, Sequence
from enum import IntEnum
from string import ascii_lowercase
from time import monotonic
from typing import NamedTuple

import numpy as np

from lexpath import limits
from lexpath.errors import Unavailable
from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.measures.encoder import open_encoder
from lexpath.queries.measures.learned.evidence import table
from lexpath.queries.measures.learned.evidence.cosines import Cosines
from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.runtime.memo import Memo
from lexpath.runtime.types import Array, Floats
from lexpath.text.lexicon import Lexicon
from lexpath.text.pins import pin_in
from lexpath.text.terms import Term
from lexpath.text.tokens import split_words
from lexpath.text.words import word_id, word_label

_ENCODER_SHARE = 1.3  # beside 1 for the words of a phrase, or the spelling of a word
_SHORTEST_PIECE, _LONGEST_PIECE = 4, 24
_PAUSE = 60  # seconds before a download that failed is tried again
_REMEMBERED = 200_000  # texts, at 1 kB each


class Basis(IntEnum):
    """From the most that can be known of a text to the least. A pair has the later of its two."""

    ENTRY = 0
    CONTENT_WORDS = 1  # each of which is an entry
    TABLE = 2  # which has its words, though the network does not
    ENCODER = 3  # with the spelling
    SPELLING = 4
    UNKNOWN = 5


class TextVector(NamedTuple):
    basis: Basis
    form: str  # the same for texts that stand for the same
    vector: Floats


class TextVectors(NamedTuple):
    bases: Array
    forms: Array
    vectors: Floats


class VectorReader:
    """With `guesses`, a word that the table lacks is read by the encoder and by its spelling."""

    def __init__(self, lexicon: Lexicon, cosines: Cosines, guesses: bool) -> None:
        self._lexicon, self._vectors, self._cosines = lexicon, cosines.vectors, cosines
        self._guesses = guesses
        self._with_encoder = Memo(self._encoded, _REMEMBERED)
        self._without = Memo(self._composed, _REMEMBERED)
        self._failed_at = -np.inf

    def read(self, texts: Sequence[str]) -> TextVectors:
        found = self._each(texts)
        bases, forms, vectors = ([found[text][field] for text in texts] for field in range(3))
        rows = np.array(vectors, float).reshape(-1, DIMENSIONS)
        return TextVectors(np.array(bases, int), np.array(forms, object), rows)

    def bases(self, texts: Sequence[str]) -> dict[str, Basis]:
        return {text: reading.basis for text, reading in self._each(texts).items()}

    def remember(self, vectors: Mapping[str, Floats]) -> None:
        """Take what `read` gave earlier, so that those texts are not encoded again."""
        self._with_encoder.learn(vectors, lambda new: self._encoded(new, vectors))

    def _each(self, texts: Sequence[str]) -> dict[str, TextVector]:
        if self._guesses and monotonic() > self._failed_at + _PAUSE:
            try:
                return self._with_encoder(texts)
            except Unavailable as error:
                self._failed_at = monotonic()
                logging.getLogger("lexpath").warning("%s Until then, spelling stands in.", error)
        return self._without(texts)

    def _composed(self, texts: list[str]) -> dict[str, TextVector]:
        phrases = self._lexicon.phrases(texts)
        terms = {text: found[0] for text, found in phrases.items() if len(found) == 1}
        vectors = self._cosines.of_terms(list(terms.values())).astype(np.float32)
        return {
            text: TextVector(Basis.ENTRY, term.words[0], vector)
            for (text, term), vector in zip(terms.items(), vectors, strict=True)
        } | {text: self._loose(text, found) for text, found in phrases.items() if len(found) != 1}

    def _loose(self, text: str, terms: Sequence[Term]) -> TextVector:
        words = _words(text) if len(text) <= limits.WORD_LENGTH.most else []
        pin = pin_in(id := word_id(text)) if words else None
        if terms:
            basis = Basis.CONTENT_WORDS
        elif not words or (pin and (pin["synset"] or pin["rank"] or "#" in id)):
            basis = Basis.UNKNOWN  # only the network has senses
        elif all(self._vectors.number(word) is not None for word in words):
            basis = Basis.TABLE
        else:
            basis = Basis.SPELLING if self._guesses else Basis.UNKNOWN
        vector = self._sum([] if basis == Basis.UNKNOWN else words)
        return TextVector(basis, "_".join(words), unit(vector[None])[0])

    def _encoded(
        self, texts: list[str], known: Mapping[str, Floats] | None = None
    ) -> dict[str, TextVector]:
        """One word of the table needs no encoder. To it, all words of other scripts look alike."""
        found = self._composed(texts)
        wanted = {
            text: reading
            for text, reading in found.items()
            if reading.form.isascii()
            if reading.basis == Basis.SPELLING
            or (Basis.ENTRY < reading.basis < Basis.UNKNOWN and "_" in reading.form)
        }
        if known is None:
            framed = [table.FRAME.format(word_label(reading.form)) for reading in wanted.values()]
            known = {
                text: unit((found[text].vector + _ENCODER_SHARE * row)[None].astype(np.float32))[0]
                for text, row in zip(wanted, encoded(framed, "word"), strict=True)
            }
        for text, (basis, form, _) in wanted.items():
            found[text] = TextVector(min(basis, Basis.ENCODER), form, known[text].copy())
        return found

    def _sum(self, words: Sequence[str]) -> Floats:
        vectors, total = self._vectors, np.zeros(DIMENSIONS, np.float32)
        rows = [vectors.number(word) for word in words]
        known = np.array([row for row in rows if row is not None], int)
        total += table.weights_in_text(vectors.frequencies[known]) @ vectors.rows(known)
        for word, row in zip(words, rows, strict=True):
            if row is None:
                total += self._spelt(word[: 2 * _LONGEST_PIECE])
        return total

    def _spelt(self, word: str) -> Floats:
        """From the known words inside it, the longer the better, and the commonest it misspells."""
        common = table.word_frequencies()
        weights = {
            piece: float(len(piece)) ** 4
            for start in range(len(word))
            for end in range(start + _SHORTEST_PIECE, min(start + _LONGEST_PIECE, len(word)) + 1)
            if (piece := word[start:end]) in common
        }
        if len(word) > _SHORTEST_PIECE and (meant := common.keys() & _slips(word)):
            weights[max(sorted(meant), key=common.__getitem__)] = float(len(word)) ** 4
        if not weights:  # a direction of its own, so that it is like nothing else
            chance = np.random.default_rng(list(word.encode(errors="replace")))
            return unit(chance.standard_normal((1, DIMENSIONS))).ravel()
        rows = np.array([self._vectors.number(piece) for piece in weights], int)
        return unit(np.array([list(weights.values())]) @ self._vectors.rows(rows)).ravel()


def encoded(texts: Sequence[str], kind: str) -> Floats:
    """The encoder's unit vectors, carried into the table's space."""
    if not texts:
        return np.empty((0, DIMENSIONS))
    weights = table.encoder_map(kind)
    return unit(open_encoder().encode(texts) @ weights[:-1] + weights[-1])


def _words(text: str) -> list[str]:
    return [part.removesuffix("'s") or part for part in split_words(text)]


def _slips(word: str) -> set[str]:
    """What it would be with one letter dropped, added or changed, or with two swapped."""
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {head + tail[1::-1] + tail[2:] for head, tail in splits} | {
        head + letter + tail[dropped:]
        for head, tail in splits
        for letter in ("", *ascii_lowercase)
        for dropped in (0, 1)
    }
