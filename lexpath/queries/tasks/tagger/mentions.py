"""The places in a text that may mean a word or an entry of the network."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress
from typing import NamedTuple

from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.runtime.memo import Memo
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived
from lexpath.text.lexicon import Lexicon
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.terms import Term
from lexpath.text.tokens import Token, parts, tokens
from lexpath.text.words import POS, plain, possible_bases, word_label

_REMEMBERED = 200_000
_PART = re.compile(
    r"[^\W_]+(?:[\u0300-\u036f\u00ad]+[^\W_]*)*(?:['\u2019](?i:s|t|d|m|ll|re|ve)\b)?"
)
_POSSESSIVE = "'s"


class Mention(NamedTuple):
    start: int
    end: int
    term: Term
    is_phrase: bool = False  # its words are mentions too, and only context can choose
    is_given: bool = False  # it surely has a sense: the caller says so, or it is typed as US is


class Finder:
    def __init__(self, snapshot: Snapshot, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        arrays = derived(snapshot.manifest.id, "phrases", lambda: _phrases(snapshot))
        spellings, words = (Strings(arrays, name).tolist() for name in ("spellings", "words"))
        self._phrases = dict(zip(spellings, words, strict=True))
        self._terms = Memo(self._read, _REMEMBERED)

    def mentions(self, texts: Sequence[str]) -> list[list[Mention]]:
        """By start, and then from the longest down."""
        whole = [tokens(text, punctuation=True) for text in texts]
        terms = self._terms(token.form for found in whole for token in found)
        split = [list(_split(*each, terms)) for each in zip(texts, whole, strict=True)]
        terms = self._terms(token.form for found in split for token in found)
        return [list(self._among(*each, terms)) for each in zip(texts, split, strict=True)]

    def _read(self, forms: list[str]) -> dict[str, Term | None]:
        words = self._lexicon.base_forms(forms)
        pins = self._lexicon.entries(
            form
            for form in forms
            if not words[form] and any(token.kind == "pin" for token in tokens(form))
        )
        return {
            form: Term(tuple(e.id for e in found), (), tuple(e.pos for e in found))
            if (found := words[form])
            else pins.get(form)
            for form in forms
        }

    def _among(
        self, text: str, found: list[Token], terms: dict[str, Term | None]
    ) -> Iterator[Mention]:
        spellings = {token.form: _spellings(token.form, terms[token.form]) for token in found}
        is_shouted = text.isupper()
        for at, token in enumerate(found):
            begun, phrases = spellings[token.form], []
            for following in range(at + 1, len(found)):
                begun = {start: pos for start, pos in begun.items() if f"{start} " in self._phrases}
                if not begun:
                    break
                last = found[following]
                begun = {
                    f"{start} {end}": "".join(p for p in POS if p in pos and p in its_pos)
                    for start, pos in begun.items()
                    for end, its_pos in spellings[last.form].items()
                }
                if words := self._entries(begun):
                    entry = Term(tuple(words), (), tuple(words.values()))
                    phrases.append(Mention(token.start, last.end, entry, is_phrase=True))
            yield from reversed(phrases)
            if term := terms[token.form]:
                is_owner = token.form.endswith(_POSSESSIVE) and token.form not in term.words
                end, typed = token.end - is_owner * len(_POSSESSIVE), text[token.start : token.end]
                is_acronym = len(typed) > 1 and typed.isupper() and not is_shouted
                yield Mention(
                    token.start, end, term, is_given=is_acronym and token.form in STOP_WORDS
                )

    def _entries(self, spellings: dict[str, str]) -> dict[str, str]:
        return {
            word: pos
            for spelling, pos in spellings.items()
            if pos
            for word in self._phrases.get(spelling, "").split()
        }


def _split(text: str, found: Iterable[Token], terms: dict[str, Term | None]) -> Iterator[Token]:
    """A token that is no entry stands as its parts: gluten and free."""
    for token in found:
        if terms[token.form] or len(parts(token.form)) == 1:
            yield token
        else:
            for part in _PART.finditer(text, token.start, token.end):
                yield Token(plain(part[0]), *part.span(), "word")


@lru_cache(_REMEMBERED)
def _spellings(form: str, term: Term | None) -> dict[str, str]:
    """A form and its bases, each with the parts of speech of the entries that it can be in.

    The bases need not be words by themselves: a user's term may hold any.
    """
    known = zip(term.pos, term.words, strict=True) if term and term.pos else ()
    spellings: dict[str, str] = {}
    for pos, base in chain(known, () if form in STOP_WORDS else possible_bases(form, {})):
        spellings[_spaced(base)] = spellings.get(_spaced(base), "") + pos
    return spellings | {_spaced(form): POS}


def _spaced(form: str) -> str:
    return form if form.isalnum() else word_label(" ".join(parts(form)))


def _phrases(snapshot: Snapshot) -> dict[str, Array]:
    """The entries that each run of tokens spells. A run that ends in a space only begins some."""
    phrases: dict[str, str] = {}
    for word in compress(snapshot.ids.tolist(), snapshot.is_word.tolist()):
        if not word.isalnum():
            forms = (token.form for token in tokens(word_label(word), punctuation=True))
            spelling = " ".join(map(_spaced, forms))
            phrases |= {spelling[: space.end()]: "" for space in re.finditer(" ", spelling)}
            phrases[spelling] = f"{phrases.get(spelling, '')} {word}"
    return Strings.pack("spellings", list(phrases)) | Strings.pack("words", list(phrases.values()))
