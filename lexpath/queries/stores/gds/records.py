"""From what Cypher returns to results."""

from collections.abc import Iterable, Mapping
from typing import Any

from lexpath.results import Node
from lexpath.text.words import POS, pos_of_synset, word_label


def node_of(fields: Mapping[str, Any]) -> Node:
    """A user's node may have no more than an id."""
    id = fields["id"]
    label = str(fields["label"] or word_label(id))
    if fields["synset"]:
        return Node(id, "synset", label, str(fields["gloss"] or ""))
    return Node(id, "word", label)


def pos_of_word(synsets: Iterable[str]) -> str:
    """A letter for each part of speech among a word's synsets."""
    found = {pos_of_synset(id) for id in synsets}
    return "".join(letter for letter in POS if letter in found)
