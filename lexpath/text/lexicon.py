"""From words as people type them to the words of a network."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import Protocol

from lexpath import limits
from lexpath.errors import InputError, UnknownWord
from lexpath.results import Sense
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Entry, Pin, Term, WordSource
from lexpath.text.words import (
    POS_NAMES,
    Irregular,
    fold,
    may_be_inflected,
    possible_bases,
    tokens,
    word_id,
    word_label,
)

_REMEMBERED = 500_000
_EDGE_MARKS = "\"'.,;:!?()[]{}\u201c\u201d_"
_POS_SPELLINGS = {
    **{spelling: pos for pos, name in POS_NAMES.items() for spelling in (pos, name)},
    "adj": "a",
    "j": "a",
    "s": "a",
    "adv": "r",
}
_POS = "|".join(_POS_SPELLINGS)
_SYNSET = r"(?P<synset>(?:\d{8}|user-\w+)-[nvars])"
_PINS = [
    re.compile(pattern)
    for pattern in (
        rf"(?:(?P<word>.+)#)?{_SYNSET}",
        rf"(?P<word>.+)#(?P<pos>{_POS})(?:#(?P<rank>\d{{1,3}}))?",
        r"(?P<word>.+)\.(?P<pos>[nvars])\.(?P<rank>\d{1,3})",
        r"(?P<word>.+)-(?P<pos>[nvajr])",
    )
]


class Entries(Protocol):
    def __call__(self, keys: set[str], /) -> Mapping[str, Sequence[Entry]]: ...


def base_forms(
    forms: Iterable[str], entries: Entries, irregular: Irregular
) -> dict[str, tuple[Entry, ...]]:
    """The words that each form stands for, itself first, with the parts of speech that fit.

    Another spelling (icecream for ice_cream) counts only where this one gives nothing.
    """
    forms = set(forms)
    guesses = {f: list(_bases(f, irregular)) for f in forms if may_be_inflected(f, irregular)}
    found = entries({*map(fold, forms), *(fold(base) for b in guesses.values() for _, base in b)})
    return {form: _fitting(form, guesses.get(form, ()), found) for form in forms}


def _fitting(
    form: str, bases: Sequence[tuple[str, str]], found: Mapping[str, Sequence[Entry]]
) -> tuple[Entry, ...]:
    if not bases and len(spellings := found.get(fold(form), ())) < 2:
        return tuple(spellings)
    fits = [
        (_spelt_alike(entry.id, base), entry.id, pos or entry.pos)
        for pos, base in (("", form), *bases)
        for entry in found.get(fold(base), ())
        if pos in entry.pos
    ]
    closest = max(fits)[0] if fits else 0
    words: dict[str, str] = {}
    for alike, id, pos in fits:
        if alike == closest and pos not in words.setdefault(id, ""):
            words[id] += pos
    return tuple(map(Entry._make, words.items()))


def _bases(form: str, irregular: Irregular) -> Iterator[tuple[str, str]]:
    if form in STOP_WORDS:  # "as" and "its" are no plurals
        yield from ((pos, base) for pos, base in irregular.get(form, ()) if pos == "v")
        return
    yield from possible_bases(form, irregular)
    if form.isalnum():
        return
    for ending in ("'s", "'"):
        if form.endswith(ending):
            yield "n", form.removesuffix(ending)
            yield from possible_bases(form.removesuffix(ending), irregular)
    parts = re.split("([_-])", form)
    for place in (0, len(parts) - 1) if len(parts) > 1 else ():  # gave up, field mice
        for pos, base in possible_bases(parts[place], irregular):
            yield pos, "".join([*parts[:place], base, *parts[place + 1 :]])


def _spelt_alike(id: str, base: str) -> int:
    return (id == base) + (id.replace("-", "_") == base.replace("-", "_"))


def pos_named(text: str) -> str:
    """The letter of a part of speech, from its letter or name."""
    if text.lower() not in _POS_SPELLINGS:
        raise InputError(f"Unknown part of speech {text!r}. Use noun, verb, adjective or adverb.")
    return _POS_SPELLINGS[text.lower()]


def same_word(a: Term, b: Term) -> str | None:
    """The word that both terms can stand for, unless they pin it to different senses."""
    if a.pins and b.pins:
        return next((pin.word for pin in a.pins if pin in b.pins), None)
    for word in a.words:
        if word in b.words:
            return word
    return None


class Lexicon:
    """Looks words up in a store, many at a time, and remembers the answers."""

    def __init__(self, store: WordSource, irregular: Irregular) -> None:
        self._store = store
        self._irregular = irregular
        self._phrases: dict[str, tuple[Term, ...]] = {}

    def base_forms(self, forms: Iterable[str]) -> dict[str, tuple[Entry, ...]]:
        """For plain forms such as `words.tokens` gives. An unknown form has none."""
        return base_forms(forms, self._store.entries, self._irregular)

    def phrases(self, texts: Iterable[str]) -> dict[str, tuple[Term, ...]]:
        """Each text as one term or, if it is no entry, as its content words. Empty if unknown."""
        if len(self._phrases) > _REMEMBERED:  # calls under way keep the old ones
            self._phrases = {}
        known, distinct = self._phrases, dict.fromkeys(texts)
        longest = limits.WORD_LENGTH.most
        if unread := [text for text in distinct if text not in known and len(text) <= longest]:
            known.update(self._read(unread))
        return {text: known.get(text, ()) for text in distinct}

    def phrase(self, text: str) -> tuple[Term, ...]:
        """As `phrases`, but an unknown word is an error."""
        terms = self._phrases.get(text) or self.phrases([text])[text]
        if not terms:
            raise self.unknown(text)
        return terms

    def senses(self, text: str) -> list[Sense]:
        """The senses that a text can stand for."""
        found = []
        for term in self.phrase(text):
            senses = self._store.senses(term.words)
            found += [
                sense
                for word in term.words
                for sense in senses.get(word, ())
                if not term.pins or (word, sense.synset.id) in term.pins
            ]
        return found

    def fallback_note(self, text: str) -> str | None:
        """What to tell the user if a known text stands as its content words."""
        id = word_id(text)
        if self._terms({id}):
            return None
        words = ", ".join(word_label(term.words[0]) for term in self.phrase(text))
        return f"{text.strip()!r} is no entry, so its content words stand for it: {words}."

    def unknown(self, text: str) -> UnknownWord | InputError:
        """The error that says why a text has no terms."""
        limits.WORD_LENGTH.check(len(text))
        if not text.strip():
            return InputError("A word is empty.")
        pin = pin_in(word_id(text))
        if pin and pin["word"] and (term := self.phrases([pin["word"]])[pin["word"]]):
            senses = self._store.senses(term[0].words)
            named = [f"{w}#{sense.pos}#{sense.rank}" for w in senses for sense in senses[w]]
            return UnknownWord(text, named[:8])
        parts = self.phrases(_content_words(pin["word"] or "" if pin else text))
        missing = [part for part, terms in parts.items() if not terms]
        word = missing[0] if len(parts) > 1 and missing else text.strip()
        return UnknownWord(word, self.suggestions(word))

    def suggestions(self, text: str, n: int = 5) -> list[str]:
        """Words spelt most like `text`; among equals, those with more senses first."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        id = word_id(text[: limits.WORD_LENGTH.most])
        slips = 2 if len(id) < 8 else 3
        close = extract(id, self._words, scorer=OSA.distance, score_cutoff=slips, limit=200)
        senses = self._store.senses([word for word, _, _ in close])

        def order(match: tuple[str, float, int]) -> tuple[float, int]:
            word, distance, _ = match
            return distance, -sum(1 + sense.count for sense in senses.get(word, ()))

        return [word_label(word) for word, _, _ in sorted(close, key=order)[:n]]

    def completions(self, prefix: str, n: int) -> list[str]:
        """The shortest words that begin with `prefix`."""
        start = word_id(prefix) + "_" * prefix.endswith(" ")
        words = self._words
        following = (words[place] for place in range(bisect_left(words, start), len(words)))
        found = islice(takewhile(lambda word: word.startswith(start), following), 20_000)
        return [word_label(word) for word in sorted(found, key=len)[:n]]

    @cached_property
    def _words(self) -> Sequence[str]:
        return self._store.words()

    def _read(self, texts: Sequence[str]) -> dict[str, tuple[Term, ...]]:
        ids = {text: word_id(text) for text in texts}
        terms = self._terms(set(ids.values()))
        phrases: dict[str, tuple[Term, ...]]
        phrases = {text: (terms[id],) for text, id in ids.items() if id in terms}
        if len(phrases) == len(texts):
            return phrases
        parts = {
            text: _content_words(text)
            for text, id in ids.items()
            if id not in terms and not ("#" in id and pin_in(id))
        }
        terms = self._terms({part for words in parts.values() for part in words})
        for text, words in parts.items():
            if all(word in terms for word in words):
                phrases[text] = tuple(terms[word] for word in words)
        return {text: phrases.get(text, ()) for text in texts}

    def _terms(self, ids: set[str]) -> dict[str, Term]:
        if not ids:
            return {}
        marked = [id for id in ids if not id.isalnum()]
        pins = {id: pin for id in marked if (pin := pin_in(id))}
        pinned_words = {pin["word"] for pin in pins.values() if pin["word"]}
        forms = self.base_forms(ids | pinned_words | {id.strip(_EDGE_MARKS) for id in marked})
        terms = {}
        for id in ids:
            entries = forms[id] or forms[id.strip(_EDGE_MARKS)]
            # plan-b is an entry, but hear-t is not heart and ski-n is not skin
            if id in pins and not any(_spelt_alike(entry.id, id) for entry in entries):
                if term := self._pinned(pins[id], forms.get(pins[id]["word"] or "", ())):
                    terms[id] = term
            elif entries:
                words, pos = zip(*entries, strict=True)
                terms[id] = Term(words, (), pos)
        return terms

    def _pinned(self, pin: Mapping[str, str | None], entries: Sequence[Entry]) -> Term | None:
        synset = re.sub("-s$", "-a", pin["synset"]) if pin["synset"] else None
        if synset and not pin["word"]:  # a synset alone stands as its first word
            nodes = self._store.nodes([synset]).values()
            entries = [Entry(word_id(node.label.split(", ")[0]), "nvar") for node in nodes]
        senses = self._store.senses([entry.id for entry in entries])
        pins = tuple(
            Pin(entry.id, sense.synset.id)
            for entry in entries
            for sense in senses.get(entry.id, ())
            if sense.pos in entry.pos
            and synset in (None, sense.synset.id)
            and (not pin["pos"] or sense.pos == pos_named(pin["pos"]))
            and (not pin["rank"] or sense.rank == int(pin["rank"]))
        )
        pins = pins[:1] if pin["rank"] else pins
        return Term(tuple(dict.fromkeys(word for word, _ in pins)), pins) if pins else None


def pin_in(id: str) -> dict[str, str | None] | None:
    for pattern in _PINS:
        if match := pattern.fullmatch(id):
            return dict.fromkeys(("word", "pos", "rank", "synset")) | match.groupdict()
    return None


def _content_words(text: str) -> list[str]:
    words = [part for token in tokens(text) for part in token.split("-")]
    return list(dict.fromkeys(word for word in words if word not in STOP_WORDS))
