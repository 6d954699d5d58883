"""Articles, number and lists, as far as a reason's sentence needs them."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from lexpath.results import Node
from lexpath.storage.home import SHIPPED

_UNIQUE = frozenset("sun moon sky earth ground sea ocean world internet universe".split())  # noqa: SIM905
_UNCOUNTED = {"substance", "material", "food", "state", "attribute", "activity", "cognition"}
_COUNTED = {
    "object",
    "body part",
    "body of water",
    "social group",
    "social event",
    "produce",
    "body covering",
}
_ALWAYS_COUNTED = {"animal", "person", "edible fruit", "shore"}
_STUFF = {"fabric", "building material", "paving material", "herb", "vine"}
_DEFINED_AS_ONE = re.compile(r"(?:\([^)]*\) )?(?:an?|any|one) ")
_VOWEL_SOUND = re.compile(r"(?!eu|one\b|u[bcfklmrstv][aeiou]|uni)[aeiou]|hour|hon[eo][sr]|heir")
_SPELT_WITH_A_VOWEL = re.compile(r"[AEFHILMNORSX](?:[A-Z]{1,2}\b|\b)")


class Name(NamedTuple):
    bare: str  # as after "a kind of"
    full: str  # as the subject or object of a sentence
    is_plural: bool = False


def name_of(word: str, node: Node, kinds: Collection[str], *, is_instance: bool) -> Name:
    """`kinds` name the synsets above this sense: a chicken is an animal, and chicken is food."""
    if node.pos == "v":
        return Name(word, f"to {word}")
    if node.pos != "n":
        return Name(word, quoted(word))
    head = word.partition(" of ")[0].split()[-1]
    use = _uses().get(head)
    if word.lower() in _UNIQUE:
        return Name(word, f"the {word}")
    if is_instance or (word.istitle() and "organism" not in kinds and "artifact" not in kinds):
        return Name(word, word)
    if use == "either" or (not use and head.endswith("ing")):
        is_defined_so = (node.gloss or "").startswith(("a ", "an ")) and "matter" not in kinds
        is_counted = (is_defined_so or not _COUNTED.isdisjoint(kinds)) and _STUFF.isdisjoint(kinds)
    else:
        is_counted = use == "count" if use else _seems_counted(node, kinds)
    if use != "plural" and (" of " in word or not _ALWAYS_COUNTED.isdisjoint(kinds)):
        is_counted = True
    if not is_counted:
        return Name(word, word, use == "plural")
    takes_an = _SPELT_WITH_A_VOWEL.match(word) or (
        not word.isupper() and _VOWEL_SOUND.match(word.lower())
    )
    return Name(word, f"{'an' if takes_an else 'a'} {word}")


def _seems_counted(node: Node, kinds: Collection[str]) -> bool:
    """For a noun that the table lacks. A kind of music is uncounted, unless defined as "a ..."."""
    if not _UNCOUNTED.isdisjoint(kinds):
        return False
    if _DEFINED_AS_ONE.match(node.gloss or "") or not _COUNTED.isdisjoint(kinds):
        return True
    return all(_uses().get(kind) != "mass" for kind in kinds)


def agreeing(predicate: str, subject: Name) -> str:
    verb, _, rest = predicate.partition(" ")
    if subject.is_plural:
        verb = {"is": "are", "has": "have"}.get(verb, verb.removesuffix("s"))
    return f"{verb} {rest}".strip()


def quoted(text: str) -> str:
    return f"“{text}”"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def sentence(clause: str) -> str:
    first = 1 + clause.startswith("“")
    return f"{clause[:first].upper()}{clause[first:].removesuffix('.')}."


@cache
def _uses() -> dict[str, str]:
    """Whether Wikipedia's writers use each noun as count, mass, either or plural."""
    cells = (SHIPPED / "nouns.tsv").read_text(encoding="utf-8").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))
