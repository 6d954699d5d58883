"""Numbers in one spelling, so that 60k, 60,000 and sixty thousand are the same word."""

import re

from lexpath.text.tokens import parts

_UNITS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
    """.split()  # noqa: SIM905
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_CARDINALS = {word: value for value, word in enumerate(_UNITS)} | {
    word: 10 * value for value, word in enumerate(_TENS, 2)
}
_ORDINALS = {re.sub("y$", "ie", word) + "th": value for word, value in _CARDINALS.items()} | {
    "first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12,
}  # fmt: skip
_SCALES = {
    "dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12,
}  # fmt: skip
_PARTS = {"half": 2, "halves": 2, "quarter": 4, "quarters": 4} | {
    f"{word}s": value for word, value in _ORDINALS.items() if value > 2
}
_SHORT_SCALES = {"k": "thousand", "mn": "million", "mil": "million", "bn": "billion"}
_MONEY_SCALES = {"m": "million", "b": "billion"}
_NUMBER_WORDS = frozenset((*_CARDINALS, *_ORDINALS, *_SCALES, *_PARTS))

_DECIMAL = r"-?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15})"
_VALUE = re.compile(rf"({_DECIMAL})(?:st|nd|rd|th)?", re.ASCII)
_FRACTION = re.compile(r"(?:(\d{1,9})[+-])?(\d\d?)/([2-68]|10|16|100)", re.ASCII)
_RANGE = re.compile(rf"({_DECIMAL})-({_DECIMAL})", re.ASCII)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))|:00$")


def value_of(form: str) -> float | None:
    """The value of a number as this module spells it. A longer run of digits is a name."""
    return float(match[1]) if (match := _VALUE.fullmatch(form)) else None


def number_forms(form: str, is_large: bool) -> list[str]:
    """A token that starts with a digit, as its numbers and words: 10mg is 10 and mg.

    If `is_large`, as after a currency's sign, m is a million and not a metre.
    """
    first, *rest = parts(form)
    digits, ending = re.split(r"(?=[a-z']*$)", first, maxsplit=1)
    digits = _THOUSANDS.sub("", digits)
    if ending in ("st", "nd", "rd", "th") and (value := value_of(digits)) is not None:
        return [_ordinal(value), *rest]
    if (fraction := _FRACTION.fullmatch(digits)) and int(fraction[2]) < int(fraction[3]):
        numbers = [_cardinal(int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3]))]
    else:
        ends = _RANGE.fullmatch(digits)
        numbers = [ends[1], "to", ends[2]] if ends else [digits]
        numbers = [n if (value := value_of(n)) is None else _cardinal(value) for n in numbers]
    ending = (_SHORT_SCALES | (_MONEY_SCALES if is_large else {})).get(ending, ending)
    return [*numbers, *filter(None, [ending.lstrip("'")]), *rest]


def with_digits(forms: list[str]) -> list[str]:
    """Make one number of "two hundred and five", "1.5 million", "twenty first" or "2 1/2"."""
    joined: list[str] = []
    room = 0.0  # the size below which the next number adds to the last
    for form in forms:
        if form in _SHORT_SCALES and joined and joined[-1][-1].isdigit():
            form = _SHORT_SCALES[form]
        if form not in _NUMBER_WORDS and not form.startswith("0."):
            if form != "and" or room < 100:
                joined.append(form)
                room = 0
            continue
        before = joined[-1] if joined else ""
        last = float(before) if re.fullmatch(_DECIMAL, before, re.ASCII) else None
        if form in _SCALES:
            room = _SCALES[form]
            if last is not None and last % room:
                joined[-1] = _cardinal(last + last % room * (room - 1) if last > 0 else last * room)
            else:
                joined[len(joined) - (before == "a") :] = [_cardinal(room)]
        elif form == "second" and not 0 < room <= 10 and (last or before in ("a", "per")):
            joined.append(form)
        elif form in _PARTS or form.startswith("0.") or (before == "1" and form in _ORDINALS):
            _add_fraction(joined, form, last)
            room = 0
        else:
            value: float = _CARDINALS.get(form, _ORDINALS.get(form, 0))
            total = value
            if last is not None and value < room:
                total += float(joined.pop())
            joined.append(_cardinal(total) if form in _CARDINALS else _ordinal(total))
            room = 10 if value >= 20 else 0
    return joined


def _add_fraction(joined: list[str], form: str, last: float | None) -> None:
    if form.startswith("0."):
        share = value_of(form)
    elif last or joined[-1:] == ["a"]:  # three quarters, but not the last quarter
        share = value_of(joined[-1]) or 1
        share = share / (_PARTS | _ORDINALS)[form] if form != "first" else None
        del joined[len(joined) - (share is not None) :]
    else:
        share = 0.5 if form == "half" else None
    if share is None:
        joined.append(form)
        return
    if joined[-1:] == ["and"] and joined[-3:-2] in (["a"], ["an"]):  # an hour and a half
        joined[-3:] = [_cardinal(1 + share), joined[-2]]
        return
    whole = len(joined) - 1 - (joined[-1:] == ["and"])
    if whole >= 0 and joined[whole].isdecimal():
        joined[whole:] = [_cardinal(float(joined[whole]) + share)]
    else:
        joined.append(_cardinal(share))


def _cardinal(value: float) -> str:
    return f"{value:.15g}"


def _ordinal(value: float) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(int(value) % 10, "th")
    return _cardinal(value) + ("th" if 10 < value % 100 < 14 else ending)
