"""What the encoder sees at some places of a text, and around them."""

import re
from typing import NamedTuple

import numpy as np

from lexpath.queries.measures.encoder import DIMENSIONS, Encoder
from lexpath.runtime.parallel import stop_if_abandoned
from lexpath.runtime.types import Floats, Ints

# Whole sentences, until there are 100 characters. Failing that, whole words, or any characters.
PASSAGE = re.compile(
    r"""\S.{99,600}?(?:[.!?]["')\u201d]?(?=\s)|(?=\n\s*\n))|\S.{0,700}(?!\S)|\S{1,700}""", re.DOTALL
)
_NEARBY = 15  # passages on either side


class Surroundings(NamedTuple):
    """The first two have a row for each place."""

    states: Floats  # its middle and last layers, and the middle layers of the words beside it
    topics: Floats  # by row: its own last layer, its passage, and the passages nearby
    words: Ints  # the start and end of every word and mark of the text
    firsts: Ints  # each place's first word among those
    passages: int


def surroundings(encoder: Encoder, text: str, spans: Ints) -> Surroundings:
    """Each span is a start and an end, with more than spaces between them."""
    bounds, layers, passages = [], [], []
    for passage in PASSAGE.finditer(text):
        stop_if_abandoned()
        read = encoder.read(passage[0])
        bounds.append(read.spans + passage.start())
        layers.append(read.layers)
        passages.append(read.whole)
    starts, ends = np.concatenate(bounds).T
    first, last = ends.searchsorted(spans[:, 0], "right"), starts.searchsorted(spans[:, 1])
    words = np.concatenate(layers)
    own = _means(words, first, last)
    beside = (
        words[at, :DIMENSIONS]
        for at in (np.maximum(first - 1, 0), np.minimum(last, len(words) - 1))
    )
    held = np.repeat(np.arange(len(passages)), list(map(len, bounds)))[first]
    whole, order = np.array(passages), np.arange(len(passages))
    nearby = _means(
        whole, np.maximum(order - _NEARBY, 0), np.minimum(order + _NEARBY + 1, len(order))
    )
    final = own[:, DIMENSIONS:] / np.linalg.norm(own[:, DIMENSIONS:], axis=1, keepdims=True)
    topics = np.stack([final, whole[held], nearby[held]], 1)
    return Surroundings(
        np.hstack([own, *beside]), topics, np.concatenate(bounds), first, len(whole)
    )


def _means(rows: Floats, first: Ints, last: Ints) -> Floats:
    """Of rows[first[i] : last[i]], for each i."""
    means = rows[first]
    for at in np.flatnonzero(last - first > 1):
        means[at] = rows[first[at] : last[at]].mean(axis=0)
    return means
