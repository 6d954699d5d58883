"""A text in one wording, with "can not" for can't, cant and unable to. It needs no network."""

import re
import unicodedata
from functools import lru_cache

from lexpath.queries.measures.align.grammar import (
    AUXILIARIES,
    BREAK,
    DETERMINERS,
    FUNCTION_WORDS,
    OFTEN_LACKED,
    POSSESSIVE,
    REWRITES,
    SUBJECTS,
)
from lexpath.queries.measures.align.numbers import number_forms, with_digits
from lexpath.text.tokens import parts, tokens

_CONTRACTIONS = {
    f"{stem}{ending}": (verb, "not")
    for stem, verb in {
        **{verb: verb for verb in AUXILIARIES},
        "ca": "can",
        "wo": "will",
        "sha": "shall",
        "ai": "is",
    }.items()
    for ending in ("n't", "nt")
    if stem not in ("be", "am")
} | {"cannot": ("can", "not"), "n't": ("not",)}
_CLITICS = {"s": "is", "re": "are", "ve": "have", "ll": "will", "d": "would", "m": "am"}
_COUNTRY = re.compile(r"\bUS\b")
_OPERATORS = frozenset("-/*")  # punctuation, unless between numbers
_BREAKS = frozenset(".,;:!?()\u2014")
_REWRITTEN = frozenset(source[0] for source in REWRITES)
_LONGEST_REWRITE = max(map(len, REWRITES))
_AMBIGUOUS = frozenset(("a", "no", "no.", "minus", "not", "free", "am", "pm", "her", *_OPERATORS))
_AFTER_A_LETTER = frozenset((BREAK, "to", "and", "or", "is", "has", "<", ">", "<=", ">=", "=", "+"))
_AUXILIARY, _SUBJECT = "|".join(AUXILIARIES), "|".join({*SUBJECTS, "there"})
_TAG = re.compile(
    rf"(?: , (?:{_AUXILIARY})|(?<!why|and|but) (?:do|does|did)(?= not))"
    rf"(?: not)? (?:{_SUBJECT})(?: not)?(?= ,|$)"
)


def split(text: str) -> list[str]:
    """The words, symbols and numbers, and a BREAK for each mark that ends a clause."""
    if "US" in text and not text.isupper():
        text = _COUNTRY.sub("U.S.", text)
    forms = [form for chunk in text.split() for form in _forms(chunk)]
    if not _REWRITTEN.isdisjoint(forms):
        forms = _rewritten(forms)
    forms = with_digits(forms)
    return forms if _AMBIGUOUS.isdisjoint(forms) else _in_context(forms)


def in_words(text: str) -> str:
    """The text for an encoder, which knows neither pins nor emoji."""
    if text.isascii() and not re.search(r"#|\.[nvars]\.\d", text):
        return text
    for form, start, end, kind in reversed(tokens(text)):
        if kind == "pin":
            text = text[:start] + re.split(r"#(?=\w)|\.\w\.\d", form)[0] + text[end:]
        elif kind == "symbol" and unicodedata.category(form[0]) == "So":
            text = f"{text[:start]} {name_of(form)} {text[end:]}"
    return text


def name_of(symbol: str) -> str:
    """What Unicode calls a symbol or emoji, less the words that only say how it is drawn."""
    name = " ".join(unicodedata.name(letter, "") for letter in symbol).lower()
    drawn = r"\b(?:sign|symbol|face|mark|heavy|black|white|large|zero width joiner)\b"
    return " ".join(re.sub(drawn, "", name).split())


@lru_cache(maxsize=100_000)
def _forms(chunk: str) -> tuple[str, ...]:
    """What stands between two spaces."""
    forms: list[str] = []
    for form, start, end, kind in tokens(chunk, punctuation=True):
        if kind == "number":
            is_money = start > 0 and unicodedata.category(chunk[start - 1]) == "Sc"
            forms += number_forms(form, is_money or chunk[end - 1].isupper())
        elif form == "no" and chunk[end:] == ".":
            forms.append("no.")
        elif kind == "word":
            forms += _word_forms(form)
        elif kind != "punctuation" or form in _OPERATORS:
            forms.append(form)
        elif form in _BREAKS and forms[-1:] != ["no."]:
            forms.append(BREAK)
    return tuple(forms)


def _word_forms(form: str) -> list[str]:
    if form.endswith(".") or re.fullmatch(r"(?:\w\.)+\w", form):
        return [form]
    words = parts(form)
    if words[1:] and words[-1] == "free":
        words = ["without", *words[:-1]]
    elif re.fullmatch("non[a-df-z].{4,}|none[sxmlf].{4,}", form) and form != "nonsense":
        words = ["non", *parts(form[3:])]
    stem, _, clitic = words[-1].rpartition("'")
    if stem and clitic in _CLITICS:
        is_owner = clitic == "s" and stem not in FUNCTION_WORDS
        words[-1:] = [stem, POSSESSIVE if is_owner else _CLITICS[clitic]]
    return [part for word in words for part in _CONTRACTIONS.get(word, (word,))]


def _rewritten(forms: list[str]) -> list[str]:
    written: list[str] = []
    at = 0
    while at < len(forms):
        for end in range(at + _LONGEST_REWRITE, at, -1) if forms[at] in _REWRITTEN else ():
            if (target := REWRITES.get(tuple(forms[at:end]))) is not None:
                written += target
                at = end
                break
        else:
            written.append(forms[at])
            at += 1
    return written


def _in_context(forms: list[str]) -> list[str]:
    """Settle the forms whose meaning depends on their neighbours, and drop tag questions."""
    forms = _TAG.sub("", " ".join(forms)).split(" ")
    settled: list[str] = []
    for at, form in enumerate(forms):
        if form not in _AMBIGUOUS:
            settled.append(form)
            continue
        before = settled[-1] if settled else BREAK
        after = forms[at + 1] if at + 1 < len(forms) else BREAK
        if form in ("no", "no."):
            settled.append(_meaning_of_no(form, before, after))
            form = BREAK if form == "no." and settled[-1] == "no" else ""
        elif form == "minus" and after[0].isdigit() and not before[-1].isdigit():
            form, forms[at + 1] = "", f"-{after}"
        elif form == "free" and before in OFTEN_LACKED:
            settled[-1], form = "without", before
        elif form in ("am", "pm") and before[0].isdigit():
            form = f"{form[0]}.m."
        elif form == "a" and after in _AFTER_A_LETTER:
            form = "A"
        elif form == "her" and after in FUNCTION_WORDS:
            form = "she"
        elif form in _OPERATORS and not (before[-1].isdigit() and after[0].isdigit()):
            form = BREAK if form == "-" else ""
        settled += filter(None, [form])
    return settled


def _meaning_of_no(form: str, before: str, after: str) -> str:
    """A number's label, an answer, or else a denial."""
    if after == "of" or (after[0].isdigit() and (form == "no." or before not in AUXILIARIES)):
        return "number"
    is_answer = form == "no." or after == BREAK or after in SUBJECTS or after in DETERMINERS
    return "no" if is_answer else "not"
