"""The shipped table: vectors of WordNet's synsets and of common words, with those words' frequency.

scripts/make_vectors.py makes it, and docs/learned.md tells how.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from xxhash import xxh3_64_intdigest

from lexpath.runtime.types import Array, Floats, Ints
from lexpath.storage.home import SHIPPED

FILE = SHIPPED / "vectors.npz"
FRAME = "a photo of {}"  # the encoder understands a word better in a phrase than bare
STEPS_PER_UNIT = 400  # a byte then spans all but the rarest components of a unit vector
_LABEL_BITS = 24
_BLOCK = 1_024  # rows, which then stay in the processor's cache
_HALF_WEIGHT = 300_000  # the frequency at which a word of a text counts half


def _read(name: str) -> Array:
    with np.load(FILE) as arrays:
        return np.asarray(arrays[name])


@cache
def word_frequencies() -> dict[str, int]:
    """Each word's uses in a billion words of English, in the order of its row."""
    words = _read("words").tobytes().decode().split()
    return dict(zip(words, _read("frequencies").tolist(), strict=True))


def zipf(words: Iterable[str]) -> Floats:
    """The logarithm of each word's frequency: 7.7 for "the", 2 for the rarest, 0 for any other."""
    frequencies = word_frequencies()
    return np.log10([frequencies.get(word, 1) for word in words])


def weights_in_text(frequencies: Ints) -> Floats:
    """Smooth inverse frequency (Arora, Liang and Ma 2017): common words count for little."""
    return np.asarray(_HALF_WEIGHT / (_HALF_WEIGHT + frequencies))


def table_vectors() -> Floats:
    """A unit row for each word, and then for each synset. A stored byte holds two components."""
    codes, steps = _read("codes"), _read("steps")
    vectors = np.empty((len(codes), len(steps)), np.float32)
    for start in range(0, len(codes), _BLOCK):
        pairs, block = codes[start : start + _BLOCK], vectors[start : start + _BLOCK]
        np.subtract(np.hstack([pairs >> 4, pairs & 15]), np.float32(7.5), out=block)
        block *= steps
        unit(block)
    return vectors


def definition_keys(labels: Sequence[str], definitions: Sequence[str]) -> Array:
    """Ids differ between wordnets, so a synset is known by its definition and then by its label."""
    high, low = (
        np.fromiter((xxh3_64_intdigest(text.encode()) for text in texts), np.uint64, len(texts))
        for texts in (definitions, labels)
    )
    return np.asarray(high << _LABEL_BITS | low >> (64 - _LABEL_BITS))


def synset_rows(labels: Sequence[str], definitions: Sequence[str]) -> Ints:
    """The row of each synset, or of one with the same definition, or else -1."""
    wanted, keys = definition_keys(labels, definitions), _read("synset_keys")
    order, rows = keys.argsort(), np.full(len(wanted), -1)
    for ignored in (_LABEL_BITS, 0):
        ours, theirs = keys[order] >> ignored, wanted >> ignored
        places = ours.searchsorted(theirs).clip(max=len(ours) - 1)
        rows = np.where(ours[places] == theirs, len(word_frequencies()) + order[places], rows)
    return rows


@cache
def encoder_map(kind: str) -> Floats:
    """From the encoder's vector of a framed "word", or of a "text", into the table's space.

    The last row is the offset.
    """
    return _read(f"{kind}_map").astype(float)


def unit(vectors: Floats) -> Floats:
    """The same rows, scaled in place to length 1. A row of zeros stays."""
    vectors /= np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
    return vectors


def as_bytes(vectors: Floats) -> Array:
    return np.rint(vectors * STEPS_PER_UNIT).clip(-127, 127).astype(np.int8)
