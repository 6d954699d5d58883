"""Texts as lists of words, packed for the kernels."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from lexpath import limits
from lexpath.queries.kernels import alignment as kernel
from lexpath.queries.measures.align.parameters import Parameters
from lexpath.queries.measures.align.tokens import CLAUSE_END, negations, split
from lexpath.queries.measures.align.vocabulary import Form, Vocabulary, Word
from lexpath.runtime.types import Array

MOST_WORDS = 1_000  # different words in a text. Each meets each of the other text's
_REMEMBERED = 200_000


class Text(NamedTuple):
    words: tuple[Word, ...]  # in order, with repeats
    counts: dict[Word, int]  # of at most MOST_WORDS
    is_cut: bool


class Packed(NamedTuple):
    """The words of text t are words[places[starts[t]:starts[t + 1]]]."""

    words: Array
    starts: Array
    places: Array
    counts: Array


class Reader:
    """Remembers forms and words. Threads may do the same work twice, with the same result."""

    def __init__(self, vocabulary: Vocabulary, parameters: Parameters) -> None:
        self.vocabulary = vocabulary
        self._parameters = parameters
        self._forms: dict[str, Form] = {}
        self._records: dict[Word, bytes] = {}

    def read(self, texts: Collection[str]) -> list[Text]:
        limits.TEXT_LENGTH.check(max(map(len, texts), default=0))
        spelt = [split(text) for text in texts]
        forms = self._known_forms(chain.from_iterable(spelt))
        return [self._text(self._words(text, forms)) for text in spelt]

    def pack(self, texts: Sequence[Text]) -> Packed:
        numbers: dict[Word, int] = {}
        places = [numbers.setdefault(word, len(numbers)) for t in texts for word in t.counts]
        return Packed(
            self.records(numbers),
            np.array([0, *accumulate(len(text.counts) for text in texts)], np.uint32),
            np.array(places, np.uint32),
            np.array([count for text in texts for count in text.counts.values()], float),
        )

    def records(self, words: Collection[Word]) -> Array:
        if len(self._records) > _REMEMBERED:  # calls under way keep the old ones
            self._records = {}
        known = self._records
        if new := [word for word in words if word not in known]:
            records, traits = self.described(new)
            records["weight"] = self._parameters.word_weights(traits)
            known.update(zip(new, records.view(f"V{records.itemsize}").tolist(), strict=True))
        return np.frombuffer(b"".join([known[word] for word in words]), kernel.WORD)

    def knows(self, word: Word) -> bool:
        """Whether it is a number or a mark, or a word that the network or the corpus has."""
        record = self.records([word])[0]
        return bool(record["kind"] != kernel.CONTENT or record["is_entry"] or record["scale"])

    def described(self, words: Sequence[Word]) -> tuple[Array, Array]:
        forms = self._known_forms(word.form for word in words)
        return self.vocabulary.described(words, [forms[word.form] for word in words])

    def _known_forms(self, spelt: Iterable[str]) -> dict[str, Form]:
        if len(self._forms) > _REMEMBERED:
            self._forms = {}
        known = self._forms
        if new := {form for form in spelt if form not in known}:
            known.update(self.vocabulary.forms(new))
        return known

    def _words(self, spelt: list[str], known: dict[str, Form]) -> tuple[Word, ...]:
        forms = [known[form] for form in spelt]
        phrases, start = [-1] * len(forms), 0
        while start < len(forms) - 1:
            end = start + 1
            if forms[start].kind == kernel.CONTENT:
                node, end = self._phrase(forms, start)
                phrases[start:end] = [node] * (end - start)
            start = end
        words = zip(spelt, phrases, negations(spelt), strict=True)
        return tuple([tuple.__new__(Word, word) for word in words if word[0] != CLAUSE_END])

    def _phrase(self, forms: list[Form], start: int) -> tuple[int, int]:
        """The node and end of the longest entry from `start`, with any of its words inflected."""
        phrases = self.vocabulary.phrases
        node, end = -1, start + 1
        begun = [spelling for spelling in forms[start].spellings if spelling in phrases]
        for at in range(start + 1, len(forms)):
            longer = [f"{first} {last}" for first in begun for last in forms[at].spellings]
            if not (begun := [phrase for phrase in longer if phrase in phrases]):
                break
            for phrase in reversed(begun):
                if phrases[phrase] >= 0:
                    node, end = phrases[phrase], at + 1
        return node, end

    def _text(self, words: tuple[Word, ...]) -> Text:
        counts = dict.fromkeys(words, 1)
        if len(counts) < len(words):
            counts = Counter(words)
        if len(counts) <= MOST_WORDS:
            return Text(words, counts, False)
        weights = self.records(counts)["weight"] * list(counts.values())
        ranked = sorted(zip((-weights).tolist(), counts, strict=True))
        kept = {word for _, word in ranked[:MOST_WORDS]}
        return Text(words, {word: n for word, n in counts.items() if word in kept}, True)
