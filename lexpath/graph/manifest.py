"""What a network was built from. Both stores keep it beside the nodes and edges."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Self

from xxhash import xxh3_64_hexdigest

from lexpath.graph.weights import Weights
from lexpath.results import Provenance

SHIPPED_CORPUS = "wikipedia-2015"


@dataclass(frozen=True)
class Manifest:
    name: str
    wordnet: str  # such as "WordNet 3.1"
    wordnet_path: str | None  # None for the downloaded WordNet 3.1
    weights: Weights
    corpus: str  # the id of the corpus counts
    irregular: dict[str, list[list[str]]]  # inflected form -> [part of speech, base form], ...
    id: str = ""  # a digest of all that can change a result; set when a snapshot is made
    bare: bool = False  # with no supplement and no facts
    most_senses: int = 0  # that the wordnet gives one word; version 1 did not record it
    relations: list[str] = field(default_factory=list)  # those that its sources brought
    no_wordnet: bool = False
    taxonomies: list[str] = field(default_factory=list)  # the names of their files

    @cached_property
    def provenance(self) -> Provenance:
        weights = "published" if self.weights == Weights() else digest(asdict(self.weights))
        return Provenance(self.name, self.id, self.wordnet, weights, self.corpus)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"weights": asdict(self.weights)}

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> Self:
        return cls(**{**fields, "weights": Weights(**fields["weights"])})


def digest(value: Any) -> str:
    """A short fingerprint of anything that JSON can hold."""
    return xxh3_64_hexdigest(json.dumps(value, sort_keys=True).encode())
