"""How words are spelt, split and inflected. Nothing here needs a network."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

Irregular = Mapping[str, Sequence[Sequence[str]]]
"""Each irregular form's parts of speech and base forms."""

POS = "nvar"
CONCEPT_PREFIX = "concept:"
POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u00b4`\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l"}
)
_SEPARATORS = re.compile(r"[\s_\-'.]+")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['-][^\W_]+)*")

# WordNet's rules of detachment: a suffix, and the ending that takes its place.
SUFFIXES = {
    "n": [("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
          ("men", "man"), ("ies", "y")],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
}  # fmt: skip
_ENDINGS = tuple({suffix for rules in SUFFIXES.values() for suffix, _ in rules})
# One syllable that ends in a lone vowel and consonant doubles it: "hoped" is not from "hop".
_WOULD_DOUBLE = re.compile(r"[^aeiouy]*[aeiou][^aeiouwxy]")
_DOUBLED = re.compile(r"(?P<base>.+[aeiou]([^aeiouwxy]))\2(?P<ending>ings?|ed|er|est)")


def plain(text: str) -> str:
    """Lower case, with no accents, invisible marks or typographic apostrophes and hyphens."""
    if text.isascii():
        return text.lower().replace("`", "'")
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).lower()


def word_id(text: str) -> str:
    """The id that a typed word would have."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return "_".join(plain(text).replace("_", " ").split())


def word_label(id: str) -> str:
    return id.replace("_", " ")


def fold(text: str) -> str:
    """What all spellings of a word share: ice cream, ice-cream and icecream fold alike."""
    if text.isascii() and text.isalnum():
        return text.lower()
    return _SEPARATORS.sub("", plain(text))


def pos_of_synset(id: str) -> str:
    """The letter that ends a synset's id. A concept, or a user's synset without one, is a noun."""
    return id[-1] if id[-2:-1] == "-" and id[-1] in POS and ":" not in id else "n"


def concept_id(given: str) -> str:
    """A taxonomy's own id, with a prefix if it could be taken for a word's or another synset's."""
    is_distinct = ":" in given or (given != given.lower() and pos_of_synset(given) == "n")
    return given if is_distinct and " " not in given else CONCEPT_PREFIX + word_id(given)


def plain_words(text: str) -> list[str]:
    """The plain words and numbers of a text. Hyphens and apostrophes stay inside them."""
    return _TOKEN.findall(plain(text))


def may_be_inflected(form: str, irregular: Irregular) -> bool:
    return form.endswith(_ENDINGS) or form in irregular or not form.isalnum()


def possible_bases(form: str, irregular: Irregular) -> Iterator[tuple[str, str]]:
    """Each (part of speech, base) of which `form` could be an inflection."""
    listed = irregular.get(form, ())
    yield from ((pos, base) for pos, base in listed)
    for pos, rules in SUFFIXES.items():
        if listed and any(pos == listed_pos for listed_pos, _ in listed):
            continue
        for suffix, ending in rules:
            if form.endswith(suffix):
                base = form.removesuffix(suffix) + ending
                if _inflects(base, suffix, ending):
                    yield pos, base


def unlisted_bases(form: str, irregular: Irregular, *, is_known: bool) -> list[tuple[str, str]]:
    """More (part of speech, base) to try, where WordNet's rules and lists fall short."""
    if doubled := _DOUBLED.fullmatch(form):  # blogging; an unknown word may be a noun made a verb
        parts = "a" if doubled["ending"] in ("er", "est") else "vn"
        return [(pos, doubled["base"]) for pos in parts if pos == "v" or not is_known]
    if is_known:  # a listed plural hides the regular one: syringes are not only syrinxes
        return [("n", form[:-1])] if form.endswith("es") and form in irregular else []
    stem = form[:-1] if form.endswith("ings") else form  # drownings
    return [(pos, base) for pos, base in possible_bases(stem, irregular) if pos == "v"]


def _inflects(base: str, suffix: str, ending: str) -> bool:
    if suffix == "s":  # us is not the plural of u, nor boss of Bos
        return len(base) > 1 and not base.endswith("s")
    if suffix == "es":  # nor does stares come from star
        return base.endswith(("s", "x", "z", "ch", "sh", "o"))
    if not ending and _WOULD_DOUBLE.fullmatch(base):
        return False
    stem = base.removesuffix(ending)  # thing is not from the, nor bed from be
    return suffix == "men" or suffix == "ies" or any(letter in "aeiouy" for letter in stem)
