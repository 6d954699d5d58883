"""The table of relations: WordNet's 26 pointers, senses, glosses, associations and facts."""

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
    ("goes_with", None, None, "goes_with", "goes with"),
]
# Everyday facts: a relation and its wording, and those of its inverse.
for _name, _wording, _inverse, _back in [
    ("used_for", "is used for", "purpose_of", "is a purpose of"),
    ("found_at", "is found at", "location_of", "is a place for"),
    ("capable_of", "is capable of", "done_by", "is done by"),
    ("undergoes", "can undergo", "done_to", "is done to"),
    ("has_property", "has the property", "property_of", "is a property of"),
    ("has", "has", "belongs_to", "belongs to"),
    ("made_from", "is made from", "material_for", "is a material for"),
    ("requires", "requires", "required_for", "is required for"),
    ("leads_to", "leads to", "results_from", "results from"),
    ("involves", "involves", "happens_during", "happens during"),
    ("motivated_by", "is motivated by", "motivates", "motivates"),
    ("wants", "wants", "wanted_by", "is wanted by"),
    ("example_of", "is an example of", "has_example", "has the example"),
]:
    _TABLE += [(_name, None, None, _inverse, _wording), (_inverse, None, None, _name, _back)]

RELATIONS = {row[0]: Relation(*row) for row in _TABLE}
RELATION_NAMES = tuple(RELATIONS)
RELATION_CODES = {name: code for code, name in enumerate(RELATIONS)}
POINTERS = tuple(name for name, relation in RELATIONS.items() if relation.pointer)
HYPERNYMS = ("hypernym", "instance_hypernym")
FACTS = RELATION_NAMES[RELATION_CODES["goes_with"] :]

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


def is_fact(relation: str) -> bool:
    """Whether paths keep off it. So they do for a relation that a source has brought."""
    return relation in FACTS or relation not in RELATIONS


def wording(relation: str) -> str:
    return RELATIONS[relation].wording if relation in RELATIONS else relation.replace("_", " ")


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
