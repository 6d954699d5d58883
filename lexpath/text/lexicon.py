"""From words as people type them to the words of a network."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from lexpath import limits
from lexpath.errors import InputError, UnknownWord
from lexpath.results import Sense
from lexpath.runtime.memo import Memo
from lexpath.text.morphology import spelt_alike, typed_base_forms
from lexpath.text.pins import is_pin, is_pinned_word, pin_in, pos_named
from lexpath.text.speller import Speller
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Entry, Pin, Term, WordSource
from lexpath.text.tokens import SYNSET_ID, split_words
from lexpath.text.words import (
    CONCEPT_PREFIX,
    Irregular,
    word_id,
    word_label,
)

_REMEMBERED = 300_000
_LONGEST_MISSPELT = 4  # words in an entry
_WORD = re.compile(r"[^\W_]*(?:'s)?[.!?]?")
_EDGE_MARKS = "\"'.,;:!?()[]{}\u201c\u201d_"


class Lexicon:
    """Looks words up in a store, many at a time, and remembers the answers."""

    def __init__(
        self,
        store: WordSource,
        irregular: Irregular,
        offered: Callable[[Iterable[str]], list[str]] = list,
    ) -> None:
        """`offered` picks the words that may be suggested."""
        speller = Speller(store, offered)
        self.suggestions, self.completions = speller.suggestions, speller.completions
        self._store = store
        self._irregular = irregular
        self._phrases = Memo(self._read, _REMEMBERED)
        self._entries = Memo(self._read_entries, _REMEMBERED)

    def base_forms(self, forms: Iterable[str]) -> dict[str, tuple[Entry, ...]]:
        """The words that each plain form stands for, the likeliest first; none if unknown."""
        return typed_base_forms(forms, self._store, self._irregular)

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
            if not (term or _WORD.fullmatch(id := word_id(text)) or is_pinned_word(id))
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

    def _read_entries(self, texts: Sequence[str]) -> dict[str, Term | None]:
        longest = limits.WORD_LENGTH.most
        ids = {text: word_id(text) for text in texts if len(text) <= longest}
        terms = self._terms(set(ids.values()))
        found = {text: terms.get(ids[text]) if text in ids else None for text in texts}
        found |= self._concepts({text: found[text] for text in ids})
        return found | self._pinned_concepts(t for t in ids if "#" in t and not found[t])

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

    def _pinned_concepts(self, texts: Iterable[str]) -> dict[str, Term]:
        """Those such as pan#concept:3. A label and an IRI may each have a # of their own."""
        cuts = [
            (t, t[: m.start()], t[m.end() :].strip()) for t in texts for m in re.finditer("#", t)
        ]
        nodes = self._store.nodes({id for _, _, id in cuts}) if cuts else {}
        return {
            text: Term((sense.word,), (Pin(sense.word, id),))
            for text, word, id in cuts
            if id in nodes and (term := self._entries.one(word))
            for sense in self.senses_of([term])
            if sense.synset.id == id and sense.word
        }

    def _read(self, texts: Sequence[str]) -> dict[str, tuple[Term, ...]]:
        entries = self.entries(texts)
        pieces = {
            text: _content_words(text)
            for text, term in entries.items()
            if not (term or len(text) > limits.WORD_LENGTH.most or is_pin(word_id(text)))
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
            if id in pins and not any(spelt_alike(entry.id, id) for entry in entries):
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


def _content_words(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in split_words(text) if word not in STOP_WORDS))
