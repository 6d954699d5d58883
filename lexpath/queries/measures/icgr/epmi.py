"""The overlap of two texts once each word is widened by its Extended-PMI partners."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexpath import limits
from lexpath.queries.measures.base import EMPTY_NOTE, Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.icgr.spaces import (
    DotProducts,
    Numbering,
    Space,
    Text,
    cosine_matrix,
    joined,
    overlap,
    rarity,
)
from lexpath.queries.stores.associates import associations_of
from lexpath.results import Expansion, Relatedness, Weighted
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats
from lexpath.storage.counts import content_words
from lexpath.text.pins import pin_in
from lexpath.text.words import plain, plain_words, word_id, word_label

# Chosen on men-dev, simverb-dev, stsb-train and stsb-dev.
ITSELF = 1.0  # the weight of a word in its own space, where all its partners together have 1
MOST_RARITY = 9.0

_LONGEST_ENTRY = 4
_REMEMBERED = 60_000
_SHOWN = 50
_EXPANDED = 100  # words of each text


class WidenedWord(NamedTuple):
    """A word as a text spells it."""

    words: tuple[str, ...]  # its base forms, or itself if the network lacks it
    space: Space  # as long as the word is rare
    is_known: bool


class Memory(NamedTuple):
    numbering: Numbering
    forms: dict[str, WidenedWord]
    expansions: dict[str, Expansion]


class Epmi(Measure):
    works_on_snapshot = False

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self.corpus = associations_of(self.store.manifest.corpus)
        self._memory = Memory(Numbering(self.corpus), {}, {})

    def widen(self, words: Collection[str], numbering: Numbering) -> Mapping[str, Space]:
        """What joins each word's space beside its partners."""
        return {}

    def expansions(self, words: Collection[str]) -> dict[str, Expansion]:
        """What each word brings, as a word of the first text."""
        rvs = self.store.associates(words)
        return {
            word: Expansion(
                "a",
                word_label(word),
                self.corpus.threshold(word),
                tuple(Weighted(word_label(o.label), o.weight) for o in rvs.get(word, ())),
            )
            for word in words
        }

    def unknown(self, texts: Iterable[str]) -> list[str]:
        return [text for text, forms in self._read(texts)[1].items() if _is_unknown(forms)]

    def scores(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        numbering, texts = self._read(chain.from_iterable(pairs))
        products = DotProducts(numbering)
        ordered = map(sorted, pairs)  # so that not even rounding depends on which text is first
        cosines = np.array(
            [products.cosine(_space(texts[a]), _space(texts[b])) for a, b in ordered]
        )
        unknown = [_is_unknown(texts[a]) or _is_unknown(texts[b]) for a, b in pairs]
        return np.where(np.array(unknown, bool) & (cosines == 0), np.nan, overlap(cosines))

    def matrix(self, rows: Sequence[str], columns: Sequence[str]) -> Floats:
        numbering, texts = self._read(chain(rows, columns))
        down, across = ([texts[text] for text in side] for side in (rows, columns))
        scores = overlap(cosine_matrix([*map(_spaces, down)], [*map(_spaces, across)], numbering))
        unknown = [np.array([*map(_is_unknown, side)], bool) for side in (down, across)]
        scores[np.logical_or.outer(*unknown) & (scores == 0)] = np.nan
        return scores

    def explain(self, a: str, b: str, paths: int = 0) -> Relatedness:
        numbering, texts = self._read((a, b))
        products, spaces = DotProducts(numbering), [_space(texts[text]) for text in sorted((a, b))]
        score = float(overlap(np.array(products.cosine(*spaces))))
        for text in (a, b):
            if _is_unknown(texts[text]) and not score:
                raise self.lexicon.unknown(text)
        shared = products.shared(*spaces)
        shares = shared.weights * score / shared.weights.sum()
        words = [[*dict.fromkeys(w for f in texts[t].values() for w in f.words)] for t in (a, b)]
        notes = dict.fromkeys(map(_note, (a, b), words))
        return self.result(
            a,
            b,
            score=score,
            notes=tuple(filter(None, notes)),
            shared=tuple(
                Weighted(word_label(numbering.words[shared.words[at]]), float(shares[at]))
                for at in np.argsort(-shares, kind="stable")[:_SHOWN]
            ),
            expansions=self._expanded(words[0][:_EXPANDED], words[1][:_EXPANDED]),
        )

    def _expanded(self, first: list[str], second: list[str]) -> tuple[Expansion, ...]:
        known = self._memory.expansions
        if new := {word for word in first + second if word not in known}:
            known.update(self.expansions(new))
        return (*(known[w] for w in first), *(replace(known[w], text="b") for w in second))

    def _read(self, texts: Iterable[str]) -> tuple[Numbering, dict[str, dict[str, WidenedWord]]]:
        if len(self._memory.forms) > _REMEMBERED:  # calls under way keep the old one
            self._memory = Memory(Numbering(self.corpus), {}, {})
        numbering, forms, _ = self._memory
        spelt = self._spellings(dict.fromkeys(texts))
        if new := {form for text in spelt.values() for form in text if form not in forms}:
            forms.update(self._forms(new, numbering))
        return numbering, {text: {form: forms[form] for form in spelt[text]} for text in spelt}

    def _spellings(self, texts: Collection[str]) -> dict[str, list[str]]:
        """Each text's words. One that is an entry, such as ice cream, also stands as that."""
        limits.TEXT_LENGTH.check(max(map(len, texts), default=0))
        spelt = {
            text: content_words(text) or plain_words(text) or plain(text).split() for text in texts
        }
        short = [text for text in texts if not text.isalpha() and text.count(" ") < _LONGEST_ENTRY]
        for text, terms in self.lexicon.phrases(short).items():
            if len(terms) == 1:
                spelt[text] = [terms[0].words[0], *([] if terms[0].pins else spelt[text])]
        return spelt

    def _forms(self, new: set[str], numbering: Numbering) -> dict[str, WidenedWord]:
        entries = self.lexicon.base_forms(new)
        more = self.widen({entry.id for entry in chain(*entries.values())}, numbering)
        forms = {}
        for form, found in entries.items():
            stop_if_abandoned()
            words = tuple(entry.id for entry in found) or (form,)
            parts = [numbering.space(dict.fromkeys(words, ITSELF))]
            parts += [self._partners(word, numbering) for word in words]
            parts += [more[word] for word in words if word in more]
            frequency = sum(map(self.corpus.frequency, words))
            length = min(float(rarity(frequency, self.corpus.sentences)), MOST_RARITY)
            is_known = bool(found or frequency or not form[0].isalpha())
            forms[form] = WidenedWord(words, joined(parts).summed().scaled(length), is_known)
        return forms

    def _partners(self, word: str, numbering: Numbering) -> Space:
        return numbering.by_rarity(*self.corpus.partners(word)).scaled(1)


def _spaces(text: Mapping[str, WidenedWord]) -> Text:
    return {spelling: form.space for spelling, form in text.items()}


def _space(text: Mapping[str, WidenedWord]) -> Space:
    stop_if_abandoned()
    return joined([form.space for form in text.values()])


def _is_unknown(text: Mapping[str, WidenedWord]) -> bool:
    """A lone word that neither network nor corpus has. It has a score only where it is shared."""
    return len(text) == 1 and not next(iter(text.values())).is_known


def _note(text: str, words: Sequence[str]) -> str | None:
    if not text.strip():
        return EMPTY_NOTE
    if plain_words(text) and not content_words(text):
        return "A text has only stop words, so they stand for it."
    if len(words) > _EXPANDED:
        return f"Every word counts, but only the first {_EXPANDED} of a text are shown."
    if "#" in text and pin_in(word_id(text)):
        return "This measure weighs all the senses of a word, even of one that is pinned."
    return None
