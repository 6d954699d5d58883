"""The table of relations: WordNet's 26 pointers, senses, glosses and corpus associations."""

from collections.abc import Iterable
from typing import NamedTuple

from lexpath.errors import InputError


class Relation(NamedTuple):
    name: str
    pointer: str | None  # its symbol in WordNet's data files
    category: str | None  # its row in the paper's Table 1; None keeps it out of `weighted`
    inverse: str | None
    wording: str  # reads as "source <wording> target"


# A snapshot stores a relation as its place in this table, so new rows go at the end.
_TABLE = [
    ("sense", None, "sense", "sense", "means"),
    ("gloss", None, "gloss", "inverse_gloss", "is defined using"),
    ("inverse_gloss", None, "part", "gloss", "is in the definition of"),
    ("antonym", "!", "similar", "antonym", "is the opposite of"),
    ("cause", ">", "similar", None, "causes"),
    ("entailment", "*", "similar", None, "entails"),
    ("participle", "<", "similar", None, "is a participle of"),
    ("pertainym", "\\", "similar", None, "pertains to"),
    ("similar_to", "&", "similar", "similar_to", "is similar to"),
    ("verb_group", "$", "similar", "verb_group", "is close in meaning to"),
    ("derivation", "+", "hypernym", "derivation", "shares a root with"),
    ("hypernym", "@", "hypernym", "hyponym", "is a kind of"),
    ("instance_hypernym", "@i", "hypernym", "instance_hyponym", "is an instance of"),
    ("part_holonym", "#p", "part", "part_meronym", "is a part of"),
    ("member_holonym", "#m", "part", "member_meronym", "is a member of"),
    ("substance_holonym", "#s", "part", "substance_meronym", "is a substance in"),
    ("part_meronym", "%p", "part", "part_holonym", "has the part"),
    ("member_meronym", "%m", "part", "member_holonym", "has the member"),
    ("substance_meronym", "%s", "part", "substance_holonym", "is made of"),
    ("hyponym", "~", "instance", "hypernym", "has the kind"),
    ("instance_hyponym", "~i", "instance", "instance_hypernym", "has the instance"),
    ("also_see", "^", "other", None, "is related to"),
    ("attribute", "=", "other", "attribute", "has the attribute or value"),
    ("topic_domain", ";c", "other", "topic_member", "belongs to the topic"),
    ("region_domain", ";r", "other", "region_member", "is used in"),
    ("usage_domain", ";u", "other", "usage_member", "is used as"),
    ("topic_member", "-c", "other", "topic_domain", "is the topic of"),
    ("region_member", "-r", "other", "region_domain", "is the region of"),
    ("usage_member", "-u", "other", "usage_domain", "is the usage of"),
    ("association", None, None, "association", "often occurs with"),
]

RELATIONS = {row[0]: Relation(*row) for row in _TABLE}
RELATION_NAMES = tuple(RELATIONS)
RELATION_CODES = {name: code for code, name in enumerate(RELATIONS)}
HYPERNYMS = ("hypernym", "instance_hypernym")

_BY_SPELLING = {
    **{relation.wording.replace(" ", "_"): name for name, relation in RELATIONS.items()},
    **{name: name for name in RELATIONS},
    "is_a": "hypernym",
    "kind_of": "hypernym",
    "part_of": "part_holonym",
    "has_part": "part_meronym",
    "instance_of": "instance_hypernym",
    "synonym": "sense",
    "opposite": "antonym",
    "related": "also_see",
    "related_to": "also_see",
}


def relation_named(text: str) -> str:
    """A relation's name, from its name or wording in any case."""
    spelling = "_".join(text.lower().replace("-", " ").split())
    for form in (spelling, spelling.removesuffix("s")):
        if form in _BY_SPELLING:
            return _BY_SPELLING[form]
    raise InputError(f"Unknown relation {text!r}. The relations are: {', '.join(RELATIONS)}.")


def allowed_relations(use: Iterable[str], avoid: Iterable[str]) -> frozenset[str]:
    """The relations that a path may take. Senses are implied: a path starts and ends on one."""
    return frozenset(((_listed(use) or set(RELATIONS)) - _listed(avoid)) | {"sense"})


def _listed(names: Iterable[str]) -> set[str]:
    listed = names if isinstance(names, str) else ",".join(names)
    return {relation_named(name) for name in listed.split(",") if name.strip()}
