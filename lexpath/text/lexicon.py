"""From words as people type them to the words of a network."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import Protocol

from lexpath import limits
from lexpath.errors import InputError, UnknownWord
from lexpath.results import Sense
from lexpath.runtime.memo import Memo
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Entry, Pin, Term, WordSource
from lexpath.text.tokens import SYNSET_ID, parts, tokens
from lexpath.text.words import (
    CONCEPT_PREFIX,
    POS_NAMES,
    Irregular,
    fold,
    may_be_inflected,
    possible_bases,
    unlisted_bases,
    word_id,
    word_label,
)

_REMEMBERED = 300_000
_LONGEST_MISSPELT = 4  # words in an entry
_WORD = re.compile(r"[^\W_]*(?:'s)?[.!?]?")
# A sign, a grade, a decimal point or a range is no mere spelling: 1.5 is not 15, nor A- A.
_MEANINGFUL_MARK = re.compile(r"^-|-$|(?<=\d)[-._'](?=\d)|^\.(?=\d)")
_EDGE_MARKS = "\"'.,;:!?()[]{}\u201c\u201d_"
_POS_SPELLINGS = {
    **{spelling: pos for pos, name in POS_NAMES.items() for spelling in (pos, name)},
    "adj": "a",
    "j": "a",
    "s": "a",
    "adv": "r",
}
_POS = "|".join(_POS_SPELLINGS)
_SYNSET = rf"(?P<synset>{SYNSET_ID})"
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
    pieces = re.split("([_-])", form)
    for place in (0, len(pieces) - 1) if len(pieces) > 1 else ():  # gave up, field mice
        for pos, base in possible_bases(pieces[place], irregular):
            yield pos, "".join([*pieces[:place], base, *pieces[place + 1 :]])


def _spelt_alike(id: str, base: str) -> int:
    return (id == base) + (id.replace("-", "_") == base.replace("-", "_"))


def _may_spell(form: str, id: str) -> bool:
    """Whether the marks that `form` has and `id` lacks are only spelling."""
    if _spelt_alike(id, form):
        return True
    if form in STOP_WORDS or (form.partition("_")[0] in STOP_WORDS and id.isalpha()):
        return False  # we'll is not well, nor "not able" notable
    return _MEANINGFUL_MARK.findall(form) == _MEANINGFUL_MARK.findall(id)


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

    def __init__(
        self,
        store: WordSource,
        irregular: Irregular,
        offered: Callable[[Iterable[str]], list[str]] = list,
    ) -> None:
        """`offered` picks the words that may be suggested."""
        self._offered = offered
        self._store = store
        self._irregular = irregular
        self._phrases = Memo(self._read, _REMEMBERED)
        self._entries = Memo(self._read_entries, _REMEMBERED)

    def base_forms(self, forms: Iterable[str]) -> dict[str, tuple[Entry, ...]]:
        """The words that each plain form stands for, the likeliest first; none if it is unknown.

        This is WordNet's morphology, with what people type and its lists lack.
        """
        listed = base_forms(forms, self._store.entries, self._irregular)
        guesses = {
            form: guessed
            for form, entries in listed.items()
            if (guessed := unlisted_bases(form, self._irregular, is_known=bool(entries)))
        }
        keys = {fold(base) for bases in guesses.values() for _, base in bases}
        found = self._store.entries(keys) if keys else {}
        for form, bases in guesses.items():
            ids = {entry.id for entry in listed[form]}
            more = [entry for entry in _fitting("", bases, found) if entry.id not in ids]
            listed[form] = self._without_rare_singulars(form, (*listed[form], *more))
        for form, entries in listed.items():
            if not form.isalnum():
                listed[form] = tuple(entry for entry in entries if _may_spell(form, entry.id))
        return listed

    def phrases(self, texts: Iterable[str]) -> dict[str, tuple[Term, ...]]:
        """Each text as one term or, if it is no entry, as its content words. Empty if unknown."""
        return self._phrases(texts)

    def phrase(self, text: str) -> tuple[Term, ...]:
        """As `phrases`, but an unknown word is an error."""
        terms = self._phrases.one(text)
        if not terms:
            raise self.unknown(text)
        return terms

    def entries(self, texts: Iterable[str]) -> dict[str, Term | None]:
        """The term of each text that is a word or an entry of the network, pinned or not."""
        return self._entries(texts)

    def texts_among(self, items: Iterable[str]) -> set[str]:
        """Those that are neither an entry nor a single word, known or not."""
        return {
            text
            for text, term in self.entries(item for item in items if not item.isalpha()).items()
            if not (term or _WORD.fullmatch(id := word_id(text)) or _is_pinned_word(id))
        }

    def senses(self, text: str) -> list[Sense]:
        """The senses that a text can stand for, each with its base form."""
        return self.senses_of(self.phrase(text))

    def senses_of(self, terms: Iterable[Term]) -> list[Sense]:
        found: dict[str, Sense] = {}
        for term in terms:
            senses = self._store.senses(term.words)
            for word in term.words:
                for sense in senses.get(word, ()):
                    if term.takes(word, sense.synset.id, sense.pos):
                        found.setdefault(sense.synset.id, replace(sense, word=word))
        return list(found.values())

    def fallback_note(self, text: str) -> str | None:
        """What to tell the user if a known text stands as its content words."""
        if self._entries.one(text):
            return None
        words = ", ".join(word_label(term.words[0]) for term in self.phrase(text))
        return f"{text.strip()!r} is no entry, so its content words stand for it: {words}."

    def unknown(self, text: str) -> UnknownWord | InputError:
        """The error that says why a text has no terms."""
        limits.WORD_LENGTH.check(len(text))
        if not text.strip():
            return InputError("A word is empty.")
        pin = pin_in(word_id(text))
        if pin and pin["word"] and self._entries.one(pin["word"]):
            senses = self.senses(pin["word"])[:8]
            return UnknownWord(text, [f"{s.word}#{s.pos}#{s.rank}" for s in senses])
        if pin and pin["word"] and (mark := re.search(r"#[^#].*|\.[nvars]\.\d+$", text.strip())):
            return UnknownWord(text, [word + mark[0] for word in self.suggestions(pin["word"])])
        if self.misspelt_entry(text):
            return UnknownWord(text.strip(), self.suggestions(text))
        pieces = self.phrases(_content_words(pin["word"] or "" if pin else text))
        missing = [part for part, terms in pieces.items() if not terms]
        word = missing[0] if len(pieces) > 1 and missing else text.strip()
        return UnknownWord(word, self.suggestions(word))

    def misspelt_entry(self, text: str) -> str | None:
        """The entry of several words that a phrase with an unknown word nearly spells."""
        if 1 < len(text.split()) <= _LONGEST_MISSPELT and not self._phrases.one(text):
            return next((word for word in self.suggestions(text, slips=2) if " " in word), None)
        return None

    def suggestions(self, text: str, n: int = 5, slips: int | None = None) -> list[str]:
        """Words within a few `slips` of `text`; among equals, those with more senses first."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        id = word_id(text[: limits.WORD_LENGTH.most])
        slips = slips or (2 if len(id) < 8 else 3)
        close = extract(id, self._words, scorer=OSA.distance, score_cutoff=slips, limit=200)
        senses = self._store.senses([word for word, _, _ in close])

        def order(match: tuple[str, float, int]) -> tuple[float, int]:
            word, distance, _ = match
            return distance, -sum(1 + sense.count for sense in senses.get(word, ()))

        return self._first_offered([word for word, _, _ in sorted(close, key=order)], n)

    def completions(self, prefix: str, n: int) -> list[str]:
        """The shortest words that begin with `prefix`."""
        start = word_id(prefix) + "_" * prefix.endswith(" ")
        words = self._words
        following = (words[place] for place in range(bisect_left(words, start), len(words)))
        found = islice(takewhile(lambda word: word.startswith(start), following), 20_000)
        return self._first_offered(sorted(found, key=len), n)

    def _first_offered(self, words: Sequence[str], n: int) -> list[str]:
        return list(map(word_label, self._offered(words[: 2 * n + 20])[:n]))

    @cached_property
    def _words(self) -> Sequence[str]:
        return self._store.words()

    def _without_rare_singulars(self, form: str, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        """Taxes are never taxis: a singular that nobody tagged gives way to one that was."""
        singulars = [entry.id for entry in entries if entry.id != form and "n" in entry.pos]
        if len(singulars) < 2:
            return tuple(entries)
        senses = self._store.senses(singulars)
        rare = [id for id in singulars if not any(sense.count for sense in senses.get(id, ()))]
        return tuple(entry for entry in entries if rare == singulars or entry.id not in rare)

    def _read_entries(self, texts: Sequence[str]) -> dict[str, Term | None]:
        longest = limits.WORD_LENGTH.most
        ids = {text: word_id(text) for text in texts if len(text) <= longest}
        terms = self._terms(set(ids.values()))
        found = {text: terms.get(ids[text]) if text in ids else None for text in texts}
        return found | self._concepts({text: found[text] for text in ids})

    def _concepts(self, texts: Mapping[str, Term | None]) -> dict[str, Term]:
        """Those that are ids of a taxonomy's concepts. A word comes before an id such as 12."""
        ids = {}
        for text, term in texts.items():
            if " " not in (id := text.strip()) and not (term and id.islower() and ":" not in id):
                ids[text] = (id,) if term else (id, id.upper(), CONCEPT_PREFIX + word_id(id))
        nodes = self._store.nodes(set(chain.from_iterable(ids.values()))) if ids else {}
        found = {}
        for text, spellings in ids.items() if nodes else ():
            for node in filter(None, map(nodes.get, reversed(spellings))):
                if node.kind == "synset" and not re.fullmatch(SYNSET_ID, node.id):
                    found[text] = Term((word := word_id(node.name),), (Pin(word, node.id),))
        return found

    def _read(self, texts: Sequence[str]) -> dict[str, tuple[Term, ...]]:
        entries = self.entries(texts)
        pieces = {
            text: _content_words(text)
            for text, term in entries.items()
            if not (term or len(text) > limits.WORD_LENGTH.most or _is_pin(word_id(text)))
        }
        known = self.entries(chain.from_iterable(pieces.values()))
        phrases: dict[str, tuple[Term, ...]]
        phrases = {text: (term,) if term else () for text, term in entries.items()}
        for text, words in pieces.items():
            terms = tuple(term for word in words if (term := known[word]))
            phrases[text] = terms if len(terms) == len(words) else ()
        return phrases

    def _terms(self, ids: set[str]) -> dict[str, Term]:
        if not ids:
            return {}
        marked = [id for id in ids if not id.isalnum()]
        pins = {id: pin for id in marked if (pin := pin_in(id))}
        pinned_words = {pin["word"] for pin in pins.values() if pin["word"]}
        forms = self.base_forms(ids | pinned_words | {id.strip(_EDGE_MARKS) for id in marked})
        terms = {}
        for id in ids:
            bare = id.strip(_EDGE_MARKS)
            entries = forms[id] or (
                () if id.startswith(".") and bare[:1].isdigit() else forms[bare]
            )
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
            entries = [Entry(word_id(node.name), "nvar") for node in nodes]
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


def _is_pin(id: str) -> bool:
    return "#" in id and bool(pin_in(id))


def _is_pinned_word(id: str) -> bool:
    """A word with a pin that it lacks is an unknown word, but a sentence may end in a pin."""
    pin = pin_in(id)
    return bool(pin and "_" not in (pin["word"] or ""))


def _content_words(text: str) -> list[str]:
    words = [part for token in tokens(text) for part in parts(token.form)]
    return list(dict.fromkeys(word for word in words if word not in STOP_WORDS))
