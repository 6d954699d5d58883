"""What the tagger learned from SemCor. scripts/fit_tagger.py makes it."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from lexpath.graph.snapshot import Snapshot
from lexpath.queries.measures.learned.evidence.synset_keys import (
    places_among,
    read_keys,
    synset_keys,
)
from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.cache import derived
from lexpath.storage.home import SHIPPED

FILE = SHIPPED / "tagger.npz"
FACTORS = FILE.with_suffix(".json")


class TaggerWeights(NamedTuple):
    """The last row of a layer is its bias."""

    hidden: Floats  # from a mention's states
    output: Floats  # to its profile, and then a score for each part of speech and for none
    into_table: Floats  # from its profile to what it asks of a sense's vector

    def apply(self, states: Floats) -> Floats:
        hidden = np.maximum(states @ self.hidden[:-1] + self.hidden[-1], 0)
        return np.asarray(hidden @ self.output[:-1] + self.output[-1])


@cache
def shipped_weights() -> TaggerWeights:
    with np.load(FILE) as arrays:
        return TaggerWeights(*(arrays[name].astype(np.float32) for name in TaggerWeights._fields))


@cache
def shipped_factors() -> Floats:
    """For the columns of `SenseEvidence`."""
    return np.array(json.loads(FACTORS.read_bytes()))


@cache
def shipped_uses() -> dict[str, int]:
    with np.load(FILE) as arrays:
        forms = arrays["forms"].tobytes().decode().split("\n")
        return dict(zip(forms, arrays["uses"].tolist(), strict=True))


def profiles(snapshot: Snapshot) -> tuple[Ints, Floats]:
    """Each node's row, and what each row adds to its synset's vector. The last is zeros."""

    def prepare() -> dict[str, Array]:
        with np.load(FILE) as arrays:
            keys, codes, scales = read_keys(arrays["keys"]), arrays["codes"], arrays["scales"]
        rows = (np.hstack([codes >> 4, codes & 15]) - np.float16(7.5)) * scales[:, None]
        return {
            "rows": places_among(keys, synset_keys(snapshot)),
            "profiles": np.pad(rows, ((0, 1), (0, 0))),
        }

    arrays = derived(snapshot.manifest.id, "profiles", prepare, FILE)
    return arrays["rows"], arrays["profiles"]
