"""A text as plain words and numbers, and which are negated. Nothing here needs a network."""

import re
from functools import lru_cache

from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import plain

CLAUSE_END = ","
NEGATORS = frozenset(
    ("not", "no", "never", "none", "nobody", "nothing", "neither", "nor", "nowhere", "without")
)
_NEW_CLAUSE = frozenset(
    (CLAUSE_END, "and", "but", "because", "although", "though", "while", "whereas", "if", "unless")
)
_PARTICLES = frozenset(("up", "down", "off", "out", "over", "on", "in"))
_NO_DENIAL = {("not", "only"), ("not", "just"), ("or", "not"), ("no", "doubt")}

_UNITS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
    """.split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: value for value, word in enumerate(_UNITS)} | {
    word: 10 * value for value, word in enumerate(_TENS, 2)
}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}

_SPELT_OUT = {
    **dict.fromkeys(".,;:!?()", (CLAUSE_END,)),
    "%": ("percent",),
    "$": ("dollar",),
    "£": ("pound",),
    "€": ("euro",),
    "&": ("and",),
    **dict.fromkeys(("can't", "cannot"), ("can", "not")),
    "won't": ("will", "not"),
    "shan't": ("shall", "not"),
    "ain't": ("is", "not"),
    **{f"{verb}nt": (verb, "not") for verb in ("do", "does", "did", "is", "are", "was", "were")},
}
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_COUNTRY = re.compile(r"\bUS\b")
_PIECE = re.compile(
    r"""
    (?:[a-z]\.)+[a-z]\b\.?                                            # u.s.a.
    | (?:^-)? (?: \d+ (?:,\d{3}(?!\d))* (?:\.\d+)* | ^\.\d+ )         # -1,234.5
    | [^\W\d_] [^\W_]* (?:'[^\W\d_]+)* (?:\+\+|\#)?                   # o'clock, mp3, c++
    | [%$£€&.,;:!?()]
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"-?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})")


def split(text: str) -> list[str]:
    """The words, the numbers in digits, and a CLAUSE_END for each mark of punctuation."""
    if "US" in text and not text.isupper():
        text = _COUNTRY.sub("U.S.", text)
    forms = [form for chunk in plain(text).split() for form in _forms(chunk)]
    if _VALUES.keys().isdisjoint(forms) and _SCALES.keys().isdisjoint(forms):
        return forms
    return _with_digits(forms)


def number_in(form: str) -> float | None:
    """The value of a number. A longer run of digits is a name."""
    return float(form) if _NUMBER.fullmatch(form) else None


def can_be_phrase(words: list[str]) -> bool:
    """Whether an entry's words mostly mean it when they meet, unlike "at home" or "go to"."""
    return words[0] not in STOP_WORDS and (words[-1] not in STOP_WORDS or words[-1] in _PARTICLES)


def negations(forms: list[str]) -> list[bool]:
    """Whether each form is negated. A negator reaches to the end of its clause."""
    marks = [False] * len(forms)
    if NEGATORS.isdisjoint(forms):
        return marks
    negated = False
    for place, (before, form, after) in enumerate(
        zip(["", *forms], forms, [*forms[1:], ""], strict=False)
    ):
        if form in _NEW_CLAUSE:
            negated = False
        elif form in NEGATORS and _NO_DENIAL.isdisjoint([(before, form), (form, after)]):
            negated = True
        marks[place] = negated
    return marks


@lru_cache(maxsize=100_000)
def _forms(chunk: str) -> tuple[str, ...]:
    """What stands between two spaces."""
    forms: list[str] = []
    for piece in _PIECE.findall(chunk):
        if piece in _SPELT_OUT:
            forms += _SPELT_OUT[piece]
        elif piece.endswith("n't"):
            forms += filter(None, (piece.removesuffix("n't"), "not"))
        elif (value := number_in(piece.replace(",", ""))) is not None:
            forms.append(_digits(value))
        else:
            forms.append(_CLITIC.sub("", piece))
    return tuple(forms)


def _with_digits(forms: list[str]) -> list[str]:
    """Make one number of "two hundred twenty five", and of "1.5 million"."""
    joined: list[str] = []
    total, room = 0.0, 0.0  # the number so far, and the size below which a word adds to it
    for form in forms:
        if form in _SCALES:
            scale = _SCALES[form]
            last = number_in(joined[-1]) if joined else None
            if last is not None and last % scale:
                joined.pop()
                total = last + last % scale * (scale - 1) if last > 0 else last * scale
            else:
                total = scale
            joined.append(_digits(total))
            room = scale
        elif form in _VALUES and not (form == "one" and joined[-1:] == ["no"]):
            value = _VALUES[form]
            if value < room:
                joined.pop()
                total += value
            else:
                total = value
            joined.append(_digits(total))
            room = 10 if value >= 20 else 0
        elif form != "and" or room < 100:
            joined.append(form)
            room = 0
    return joined


def _digits(value: float) -> str:
    return f"{value:.15g}"
