"""The overlap of two texts once each word is widened by its Extended-PMI partners."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from lexpath import limits
from lexpath.corpus import content_words
from lexpath.queries.associates import associations_of
from lexpath.queries.context import Context
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.spaces import (
    Board,
    Space,
    Text,
    Vocabulary,
    cosine_matrix,
    joined,
    overlap,
    rarity,
)
from lexpath.results import Expansion, Relatedness, Weighted
from lexpath.types import Floats
from lexpath.words import plain, tokens, word_label

# Chosen on men-dev, simverb-dev, stsb-train and stsb-dev.
ITSELF = 0.8  # the weight of a word in its own space, where all its partners together have 1
MOST_RARITY = 9.0

_LONGEST_ENTRY = 4
_REMEMBERED = 40_000
_SHOWN = 50


class Form(NamedTuple):
    """A word as a text spells it."""

    words: tuple[str, ...]  # its base forms, or itself if the network lacks it
    space: Space  # as long as the word is rare
    is_known: bool


class Memory(NamedTuple):
    vocabulary: Vocabulary
    forms: dict[str, Form]


Widen = Callable[[Collection[str], Vocabulary], Mapping[str, Space]]


class Epmi(Measure):
    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self.corpus = associations_of(self.store.manifest.corpus)
        self._memory = Memory(Vocabulary(self.corpus), {})

    def widen(self, words: Collection[str], vocabulary: Vocabulary) -> Mapping[str, Space]:
        """What joins each word's space beside its partners."""
        return {}

    def widen_many(self, words: Collection[str], vocabulary: Vocabulary) -> Mapping[str, Space]:
        """The same for a batch, which may be worth some preparation."""
        return self.widen(words, vocabulary)

    def expansions(self, words: Sequence[tuple[Literal["a", "b"], str]]) -> list[Expansion]:
        rvs = self.store.associates({word for _, word in words})
        return [
            Expansion(
                side,
                word_label(word),
                self.corpus.threshold(word),
                tuple(Weighted(word_label(o.label), o.weight) for o in rvs.get(word, ())),
            )
            for side, word in words
        ]

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        vocabulary, texts = self._read(chain.from_iterable(pairs), self.widen_many)
        board = Board(vocabulary)
        cosines = np.array([board.cosine(_space(texts[a]), _space(texts[b])) for a, b in pairs])
        unknown = [_is_unknown(texts[a]) or _is_unknown(texts[b]) for a, b in pairs]
        return np.where(np.array(unknown, bool) & (cosines == 0), np.nan, overlap(cosines))

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        vocabulary, texts = self._read(chain(rows, columns), self.widen_many)
        down, across = ([_spaces(texts[text]) for text in side] for side in (rows, columns))
        scores = overlap(cosine_matrix(down, across, vocabulary))
        unknown = [
            np.array([_is_unknown(texts[t]) for t in side], bool) for side in (rows, columns)
        ]
        scores[np.logical_or.outer(*unknown) & (scores == 0)] = np.nan
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        vocabulary, texts = self._read((a, b), self.widen)
        first, second = (_space(texts[text]).summed().scaled(1) for text in (a, b))
        shared, left, right = np.intersect1d(first.words, second.words, True, True)
        for text in (a, b):
            if _is_unknown(texts[text]) and not len(shared):
                raise self.lexicon.unknown(text)
        products = first.weights[left] * second.weights[right]
        score = float(overlap(products.sum()))
        shares = products * score / products.sum()
        sides: dict[Literal["a", "b"], str] = {"a": a, "b": b}
        words = [(side, w) for side, t in sides.items() for f in texts[t].values() for w in f.words]
        return self.result(
            a,
            b,
            score=score,
            notes=tuple(filter(None, dict.fromkeys(map(_note, (a, b))))),
            shared=tuple(
                Weighted(word_label(vocabulary.words[shared[at]]), float(shares[at]))
                for at in np.argsort(-shares, kind="stable")[:_SHOWN]
            ),
            expansions=tuple(self.expansions(list(dict.fromkeys(words)))),
        )

    def _read(
        self, texts: Iterable[str], widen: Widen
    ) -> tuple[Vocabulary, dict[str, dict[str, Form]]]:
        if len(self._memory.forms) > _REMEMBERED:  # calls under way keep the old one
            self._memory = Memory(Vocabulary(self.corpus), {})
        vocabulary, forms = self._memory
        spelt = self._spellings(dict.fromkeys(texts))
        if new := {form for text in spelt.values() for form in text if form not in forms}:
            forms.update(self._forms(new, vocabulary, widen))
        return vocabulary, {text: {form: forms[form] for form in spelt[text]} for text in spelt}

    def _spellings(self, texts: Collection[str]) -> dict[str, list[str]]:
        """Each text's words. One that is an entry, such as ice cream, also stands as that."""
        limits.TEXT_LENGTH.check(max(map(len, texts), default=0))
        spelt = {text: content_words(text) or tokens(text) or plain(text).split() for text in texts}
        short = [text for text in texts if not text.isalpha() and text.count(" ") < _LONGEST_ENTRY]
        for text, terms in self.lexicon.phrases(short).items():
            if len(terms) == 1:
                spelt[text] = [terms[0].words[0], *([] if terms[0].pins else spelt[text])]
        return spelt

    def _forms(self, new: set[str], vocabulary: Vocabulary, widen: Widen) -> dict[str, Form]:
        entries = self.lexicon.base_forms(new)
        more = widen({entry.id for entry in chain(*entries.values())}, vocabulary)
        forms = {}
        for form, found in entries.items():
            words = tuple(entry.id for entry in found) or (form,)
            parts = [vocabulary.space(dict.fromkeys(words, ITSELF))]
            parts += [self._partners(word, vocabulary) for word in words]
            parts += [more[word] for word in words if word in more]
            frequency = sum(map(self.corpus.frequency, words))
            length = min(float(rarity(frequency, self.corpus.sentences)), MOST_RARITY)
            is_known = bool(found or frequency or not form[0].isalpha())
            forms[form] = Form(words, joined(parts).summed().scaled(length), is_known)
        return forms

    def _partners(self, word: str, vocabulary: Vocabulary) -> Space:
        partners, values = self.corpus.partners(word)
        return vocabulary.by_rarity(partners, np.sqrt(values)).scaled(1)


def _spaces(text: Mapping[str, Form]) -> Text:
    return {spelling: form.space for spelling, form in text.items()}


def _space(text: Mapping[str, Form]) -> Space:
    return joined([form.space for form in text.values()])


def _is_unknown(text: Mapping[str, Form]) -> bool:
    """A lone word that neither network nor corpus has. It has a score only where it is shared."""
    return len(text) == 1 and not next(iter(text.values())).is_known


def _note(text: str) -> str | None:
    if not text.strip():
        return "An empty text shares nothing, so the score is 0."
    if tokens(text) and not content_words(text):
        return "A text has only stop words, so they stand for it."
    return None
