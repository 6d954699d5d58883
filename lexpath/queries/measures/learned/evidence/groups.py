"""Relations that the learned measures treat alike."""

from lexpath.graph.relations import HYPERNYMS

BROADER = HYPERNYMS
NARROWER = ("hyponym", "instance_hyponym")
ALIKE = ("similar_to", "verb_group", "also_see")
SAME_ROOT = ("derivation", "pertainym", "participle", "attribute")
IMPLIED = ("entailment", "cause")
WHOLES = ("part_holonym", "member_holonym", "substance_holonym", "topic_domain")
PARTS = ("part_meronym", "member_meronym", "substance_meronym")
