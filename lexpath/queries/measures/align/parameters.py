"""What is learned about words: how much each counts, and what makes two of them match."""

from collections.abc import Mapping

import numpy as np

from lexpath.queries.measures.align.vocabulary import TRAITS
from lexpath.queries.measures.model import SHIPPED, read_model
from lexpath.runtime.types import Floats

FILE = SHIPPED.with_name("align-words.json")
# In the order of the kernel's constants.
MATCH = (
    "synonym", "hierarchy", "same root", "alike", "definition", "opposite",
    "cosine", "cosine squared", "names", "stem", "misspelling", "inflection", "other phrase",
    "same pole", "other number", "near number",
)  # fmt: skip


class Parameters:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self.match = np.array([weights[f"match: {name}"] for name in MATCH])
        self._traits = np.array([weights[f"weight: {name}"] for name in TRAITS])

    def word_weights(self, traits: Floats) -> Floats:
        return np.asarray(np.exp((traits * self._traits).sum(axis=1)))


def shipped_parameters() -> Parameters:
    return Parameters(read_model(FILE).weights)
