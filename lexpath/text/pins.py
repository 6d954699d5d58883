"""How a word is pinned to a sense or a part of speech: bank#n#2, bank.n.02, bank-n or an id."""

import re

from lexpath.errors import InputError
from lexpath.text.tokens import SYNSET_ID
from lexpath.text.words import POS_NAMES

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


def pos_named(text: str) -> str:
    """The letter of a part of speech, from its letter or name."""
    if text.lower() not in _POS_SPELLINGS:
        raise InputError(f"Unknown part of speech {text!r}. Use noun, verb, adjective or adverb.")
    return _POS_SPELLINGS[text.lower()]


def pin_in(id: str) -> dict[str, str | None] | None:
    for pattern in _PINS:
        if match := pattern.fullmatch(id):
            return dict.fromkeys(("word", "pos", "rank", "synset")) | match.groupdict()
    return None


def is_pin(id: str) -> bool:
    return "#" in id and bool(pin_in(id))


def is_pinned_word(id: str) -> bool:
    """A word with a pin that it lacks is an unknown word, but a sentence may end in a pin."""
    pin = pin_in(id)
    return bool(pin and "_" not in (pin["word"] or ""))
