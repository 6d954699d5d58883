"""A typed text as words, numbers and symbols, each in its place. Nothing here needs a network."""

import re
import unicodedata
from typing import Literal, NamedTuple

from lexpath.text.words import plain

Kind = Literal["word", "number", "pin", "symbol", "punctuation"]


class Token(NamedTuple):
    form: str  # in lower case, with no accents or typographic marks
    start: int  # offsets in the text as it was typed
    end: int
    kind: Kind  # a number starts with a digit or sign, and may have an ending: 60k, 3rd, 10mg


SYNSET_ID = r"(?:\d{8}|(?:user|supplement)-\w+)-[nvars]"
_FRACTIONS = "\u00bc-\u00be\u2150-\u215e"
_UNSEEN = "\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff"  # loose accents and invisible marks
_HYPHEN = "[-\u2010-\u2013\u2212]"
_APOSTROPHE = "['\u2018\u2019\u02bc\u00b4`\u2032]"
_RUN = rf"[^\W_]+(?:[{_UNSEEN}]+[^\W_]*)*"
_JOINED = rf"(?:(?:{_HYPHEN}|{_APOSTROPHE}){_RUN})"
_POS = "(?:noun|verb|adjective|adverb|adj|adv|[nvarsj])"
_LOOK = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]"  # an emoji's style or skin tone
_TOKEN = re.compile(
    rf"""
    (?P<pin> (?i:
        (?: \w[\w'.+-]{{0,99}}\#? \# (?: {SYNSET_ID} | {_POS}(?:\#\d{{1,3}})? )   # bank#n#2
          | \w[\w'-]{{0,99}} \.[nvars]\.\d{{1,3}} | {SYNSET_ID} )                 # bank.n.02
        (?!\w) ))
    | (?P<number>
        (?: (?<![\w)%]) {_HYPHEN} )? (?: (?<![\w.]) \. )? [\d{_FRACTIONS}]+       # -5, .5
        (?: (?: [.,:/\u2044] | {_HYPHEN} ) \d+ )* [^\W_]* {_JOINED}* )            # 1/2, 1-2, 60k
    | (?P<word>
        (?: [^\W\d_]\. )+ [^\W\d_] \b \.?                                         # u.s.a.
        | (?: [A-Z]{{1,3}} | [a-z] | ab ) {_HYPHEN} (?![\w-])                     # A-
        | [A-Za-z]{{1,2}} & [A-Za-z] \b                                           # AT&T
        | (?: (?<![^\s(]) \. )? {_RUN}                                            # .NET
          (?: {_JOINED} | \. (?: [a-z]+ | [A-Z]{{2,}} ) \b )*                     # node.js
          (?: (?: \+\+ | [+\#] (?!\w) ) )? )                                      # C++, C#, A+
    | (?P<symbol>
        [<>=!]= | <> | -> | && | \|\| | [%&] | (?<!\w) [:;]-?[()] (?!\w)
        | [\U0001f1e6-\U0001f1ff]{{2}} )                                          # a flag
    | (?P<other> [^\w\s{_UNSEEN}] {_LOOK}* (?: \u200d [^\w\s] {_LOOK}* )* )
    """,
    re.VERBOSE,
)
_SAME_SYMBOLS = {"\u2264": "<=", "\u2265": ">=", "\u2260": "!=", "<>": "!=", "==": "=",
                 "\u2192": "->", ":-)": ":)", ":-(": ":(", "\uff05": "%"}  # fmt: skip


def tokens(text: str, *, punctuation: bool = False) -> list[Token]:
    """The tokens of a text, in order. None reaches over a space.

    Hyphens and apostrophes stay inside a word; `parts` splits one that is no entry.
    """
    found = [
        Token(form, match.start(), match.end(), kind)
        for match in _TOKEN.finditer(text)
        for form, kind in [_read(match[0], match.lastgroup)]
    ]
    return found if punctuation else [token for token in found if token.kind != "punctuation"]


def parts(form: str) -> list[str]:
    """The words that hyphens and dots join: gluten and free. The marks in 1.5 and A- stay."""
    return re.split(r"(?<=[^\W\d])[-.](?=\w)|(?<=\d)-(?=[^\W\d])", form)


def split_words(text: str) -> list[str]:
    """The `parts` of each of a text's tokens."""
    return [part for token in tokens(text) for part in parts(token.form)]


def _read(typed: str, group: str | None) -> tuple[str, Kind]:
    if group == "word":
        return plain(typed), "word"
    if group == "pin":
        return plain(typed), "pin"
    if group == "number":
        if not typed.isascii():  # else one and a half would be 11/2, and ten squared 102
            typed = re.sub(rf"(?<=\d)(?=[{_FRACTIONS}])", "+", typed)
            typed = re.sub("(?<=[0-9])(?=[\u00b2\u00b3\u00b9\u2070-\u2079])", "^", typed)
        return plain(typed).replace("\u2044", "/"), "number"
    form = re.sub(_LOOK, "", typed) or typed
    form = _SAME_SYMBOLS.get(form, form)
    if group == "symbol" or unicodedata.category(typed[0]) in ("Sm", "Sc", "So") or form == "%":
        return form, "symbol"
    return plain(form) or form, "punctuation"
