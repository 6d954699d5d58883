"""Texts as lists of words, packed for the kernels."""

from collections.abc import Collection, Sequence
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np

from lexpath import limits
from lexpath.queries.kernels.alignment import PLACE
from lexpath.queries.kernels.word_matches import BASES, CONTENT, PIN, SYMBOL, WORD
from lexpath.queries.measures.align.grammar import BREAK, DETERMINERS, REQUESTING, SPEAKERS
from lexpath.queries.measures.align.parameters import Parameters
from lexpath.queries.measures.align.syntax import active, syntax_of
from lexpath.queries.measures.align.vocabulary import Form, Vocabulary, word_in_phrase
from lexpath.queries.measures.align.wording import split
from lexpath.queries.measures.learned.evidence.sense_guesses import possible_senses
from lexpath.queries.measures.learned.evidence.vectors import unit
from lexpath.runtime.memo import Memo
from lexpath.runtime.types import Array, Floats, Ints

MOST_WORDS = 1_000  # in a text. Each meets each of the other text's
STATEMENT, MESSAGE, REQUEST = range(3)  # a text's mood
_AT_ONCE = 256  # nouns, whose senses' vectors then stay in the processor's cache
_REMEMBERED = 200_000
_SYNTAX = ("denials", "flags", "role", "list", "complement", "clause")


class Text(NamedTuple):
    words: tuple[str, ...]  # at most MOST_WORDS forms, each with any phrase that it is in
    places: bytes  # a PLACE for each word
    is_cut: bool
    mood: int


class _Parsed(NamedTuple):
    words: tuple[str, ...]
    syntax: bytes  # of each word in turn
    is_cut: bool


class Packed(NamedTuple):
    """Text t runs from starts[t] to starts[t + 1] in `numbers` and `places`."""

    words: Array
    starts: Ints
    numbers: Ints  # in `words`
    places: Array
    moods: Array

    def vectors(self) -> Floats:
        """The weighted mean of each text's word vectors, of length 1, or else all zeros."""
        return unit(self.sums())

    def sums(self) -> Floats:
        weights = self.places["weight"] * self.words["scale"][self.numbers]
        vectors, spans = self.words["vector"].astype(float), pairwise(self.starts.tolist())
        return np.array([weights[a:b] @ vectors[self.numbers[a:b]] for a, b in spans])


class Reader:
    def __init__(self, vocabulary: Vocabulary, parameters: Parameters) -> None:
        self.vocabulary = vocabulary
        self._parameters = parameters
        self._texts = Memo(self._read, 2 * _REMEMBERED)
        self._records = Memo(self._weighted_records, _REMEMBERED)

    def read(self, texts: Collection[str]) -> list[Text]:
        limits.TEXT_LENGTH.check(max(map(len, texts), default=0))
        return list(map(self._texts(texts).__getitem__, texts))

    def _read(self, texts: list[str]) -> dict[str, Text]:
        spelt = [split(text) for text in texts]
        forms = self.vocabulary.forms(chain.from_iterable(spelt))
        parsed = [self._parsed([forms[form] for form in own]) for own in spelt]
        words, starts, numbers = self._numbered([own.words for own in parsed])
        places = np.zeros(len(numbers), PLACE)
        places["line"] = np.arange(len(numbers)) - starts[:-1].repeat(np.diff(starts))
        for name in ("weight", "kind"):
            places[name] = words[name][numbers]
        syntax = np.frombuffer(b"".join([own.syntax for own in parsed]), np.uint8)
        for column, name in enumerate(_SYNTAX):
            places[name] = syntax[column :: len(_SYNTAX)]
        self._mark_senses(Packed(words, starts, numbers, places, np.zeros(len(texts), int)))
        rows = zip(texts, spelt, parsed, pairwise(starts.tolist()), strict=True)
        return {
            text: Text(own.words, places[a:b].tobytes(), own.is_cut, _mood(text, spelling))
            for text, spelling, own, (a, b) in rows
        }

    def pack(self, texts: Sequence[Text]) -> Packed:
        places = np.frombuffer(bytearray().join([text.places for text in texts]), PLACE)
        moods = np.array([text.mood for text in texts])
        return Packed(*self._numbered([text.words for text in texts]), places, moods)

    def _numbered(self, texts: Sequence[Sequence[str]]) -> tuple[Array, Ints, Ints]:
        """The first three fields of `Packed`."""
        words = list(chain.from_iterable(texts))
        known = dict(zip(dict.fromkeys(words), count()))
        numbers = np.fromiter(map(known.__getitem__, words), int, len(words))
        return self.records(known), np.cumsum([0, *map(len, texts)]), numbers

    def _mark_senses(self, packed: Packed) -> None:
        """The context of a noun is the rest of its text. With none, it may have any sense."""
        (words, starts, numbers, places), snapshot = packed[:4], self.vocabulary.snapshot
        lemmas = words["nodes"][np.arange(len(words)), words["shares"][:, :BASES].argmax(axis=1)]
        has_several = snapshot.sense_starts[lemmas + 1] - snapshot.sense_starts[lemmas] > 1
        is_alone = (words["kind"] == CONTENT) & (words["nodes"][:, BASES] < 0)
        is_open = has_several & is_alone & (words["is_noun"] > 0) & (lemmas >= 0)
        places["lemma"], places["senses"] = np.where(is_open, lemmas, -1)[numbers], 2**32 - 1
        texts = np.arange(len(starts) - 1).repeat(np.diff(starts))
        content = np.bincount(texts, places["kind"] == CONTENT)
        nouns, sums = np.flatnonzero(is_open[numbers] & (content[texts] > 1)), packed.sums()
        for start in range(0, len(nouns), _AT_ONCE):
            at = nouns[start : start + _AT_ONCE]
            own = words[numbers[at]]
            rest = sums[texts[at]] - (own["weight"] * own["scale"])[:, None] * own["vector"]
            places["senses"][at] = possible_senses(
                snapshot, self.vocabulary.vectors, places["lemma"][at], unit(rest.astype("f4"))
            )

    def records(self, words: Collection[str]) -> Array:
        """Of distinct words."""
        return np.frombuffer(b"".join(self._records(words).values()), WORD)

    def knows(self, word: str) -> bool:
        """Whether it is a number or a symbol, or a word that has an entry or a vector."""
        record = self.records([word])[0]
        return bool(record["kind"] not in (CONTENT, PIN) or record["is_entry"] or record["scale"])

    def _weighted_records(self, words: list[str]) -> dict[str, bytes]:
        records, traits = self.vocabulary.described(words)
        records["weight"] = self._parameters.word_weights(traits)
        return dict(zip(words, records.view(f"V{records.itemsize}").tolist(), strict=True))

    def _parsed(self, forms: list[Form]) -> _Parsed:
        forms = active(forms)
        words, start = [form.text for form in forms], 0
        while start < len(forms) - 1:
            end = start + 1
            if forms[start].kind in (CONTENT, SYMBOL):
                node, end = self._phrase(forms, start)
                if node >= 0:
                    words[start:end] = [word_in_phrase(word, node) for word in words[start:end]]
            start = end
        rows = [row for row in zip(words, syntax_of(forms), strict=True) if row[0] != BREAK]
        if is_cut := len(rows) > MOST_WORDS:
            distinct = list(dict(rows).items())
            weights = self.records(dict(rows))["weight"]
            rows = [distinct[at] for at in np.sort(np.argsort(-weights, stable=True)[:MOST_WORDS])]
        syntax = bytes([field for _, fields in rows for field in fields])
        return _Parsed(tuple([word for word, _ in rows]), syntax, is_cut)

    def _phrase(self, forms: list[Form], start: int) -> tuple[int, int]:
        """The node and end of the longest entry from `start`, or -1 and the next word's place."""
        phrases = self.vocabulary.phrases
        node, end = -1, start + 1
        begun = [spelling for spelling in forms[start].spellings if spelling in phrases]
        for at in range(start + 1, len(forms) if begun else 0):
            longer = [f"{first} {last}" for first in begun for last in forms[at].spellings]
            if not (begun := [phrase for phrase in longer if phrase in phrases]):
                break
            for phrase in reversed(begun):
                if phrases[phrase] >= 0 and self._can_mean(forms, start, at + 1, phrase):
                    node, end = phrases[phrase], at + 1
        return node, end

    def _can_mean(self, forms: list[Form], start: int, end: int, phrase: str) -> bool:
        """Only a verb is inflected as one: neither "dog bit" nor "dog bites man" is a dog bite."""
        if "v" in self.vocabulary.snapshot.pos(self.vocabulary.phrases[phrase]):
            return True
        has_object = end < len(forms) and (forms[end].pos == "n" or forms[end].text in DETERMINERS)
        return not any(
            form.text not in phrase.split() and (form.is_past or (form.pos == "v" and has_object))
            for form in forms[start:end]
        )


def _mood(text: str, forms: Sequence[str]) -> int:
    """A message is a question, or in the first person. A request asks how, when or where."""
    if "?" not in text and SPEAKERS.isdisjoint(forms):
        return STATEMENT
    return REQUEST if "?" in text and not REQUESTING.isdisjoint(forms[:1]) else MESSAGE
