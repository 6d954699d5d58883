"""How shipped figures find their synsets. Ids differ between wordnets, so they go by hashes."""

import numpy as np
from xxhash import xxh3_64_intdigest

from lexpath.graph.snapshot import Snapshot
from lexpath.runtime.types import Array, Ints


def synset_keys(snapshot: Snapshot) -> Ints:
    """For each node, 40 bits of its words and its definition."""
    texts = zip(snapshot.labels.tolist(), snapshot.glosses.tolist(), strict=True)
    keys = (xxh3_64_intdigest(f"{label}:{gloss}".encode()) >> 24 for label, gloss in texts)
    return np.fromiter(keys, np.int64, len(snapshot))


def pair_keys(first: Ints, second: Ints) -> Ints:
    """32 bits for two keys in order."""
    return np.asarray((first >> 8 ^ second) & 0xFFFFFFFF)


def places_among(keys: Ints, wanted: Ints) -> Ints:
    """Or -1."""
    import pyarrow as pa
    import pyarrow.compute as pc

    return np.asarray(pc.index_in(wanted, pa.array(keys)).fill_null(-1))


def packed_keys(keys: Ints) -> Array:
    """The gaps between sorted keys, with a row for each of their bytes, which compresses well."""
    return np.diff(keys, prepend=0).astype("<i8").view(np.uint8).reshape(-1, 8).T.copy()


def read_keys(packed: Array) -> Ints:
    return np.asarray(packed.T.copy().view("<i8").ravel().cumsum())
