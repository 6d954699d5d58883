"""The best pair of senses for each pair of words, by the classic formulas.

A search first writes one synset's row into `marks`, so comparing it with another takes one pass.
"""

from collections.abc import Callable
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from lexpath.runtime.compiler import Kernel, helper
from lexpath.runtime.types import Array

NONE = -1  # no synset; as an ancestor, the virtual root if there is one
JCN_MOST = 1e6  # in place of infinity, and above any value for synsets that differ in content
_NOUN, _VERB = 0, 1
_FAR = 100_000


class Taxonomy(NamedTuple):
    """By node number. A synset is its own ancestor, at distance 0."""

    starts: Array  # the ancestors of s are starts[s] up to starts[s + 1]
    ancestors: Array  # by rising min_depth, so the last that two synsets share is the lowest
    distances: Array  # the fewest links up to each of them
    is_instance: Array  # beside them: whether the synset is a direct instance of the ancestor
    min_depth: Array
    max_depth: Array
    root_distance: Array  # to the virtual root above the verbs, one past the farthest ancestor
    pos: Array  # a place in POS
    pos_depth: Array  # by part of speech: the greatest depth, the verbs' virtual root included
    information: Array


class Senses(NamedTuple):
    """The synsets of term i are synsets[starts[i]] up to synsets[starts[i + 1]]."""

    starts: Array
    synsets: Array


class BestSenses(NamedTuple):
    """For each pair: the textbook value, the senses that gave it, and their common ancestor."""

    values: Array
    first: Array
    second: Array
    ancestors: Array

    @classmethod
    def unset(cls, pairs: int) -> "BestSenses":
        return cls(np.zeros(pairs), *np.full((3, pairs), NONE, np.int32))


Formula = Callable[[Taxonomy, int, int, Array], tuple[float, int]]
"""The value for synsets a and b, where a's ancestors are marked, and their common ancestor."""


@cache
def best_by(formula: Formula) -> Kernel[[Taxonomy, Senses, Array, Array, Array, BestSenses], None]:
    """The search over all pairs of senses, compiled with one formula inside it."""

    def search(
        t: Taxonomy, senses: Senses, left: Array, right: Array, marks: Array, best: BestSenses
    ) -> None:
        for pair in range(len(left)):
            for i in range(senses.starts[left[pair]], senses.starts[left[pair] + 1]):
                a = senses.synsets[i]
                _mark(t, a, marks, 1)
                for j in range(senses.starts[right[pair]], senses.starts[right[pair] + 1]):
                    b = senses.synsets[j]
                    if t.pos[a] != t.pos[b] or (t.pos[a] > _VERB and a != b):
                        continue
                    value, ancestor = formula(t, a, b, marks)
                    if value > best.values[pair] or best.first[pair] == NONE:
                        best.values[pair], best.ancestors[pair] = value, ancestor
                        best.first[pair], best.second[pair] = a, b
                _mark(t, a, marks, 0)

    search.__qualname__ = f"best_by_{formula.__name__}"  # numba names its cache by this
    return Kernel(search)


@helper
def path(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[float, int]:
    """1 / (links + 1)."""
    links, ancestor = _distance(t, a, b, marks)
    return (0.0 if links == _FAR else 1 / (links + 1)), ancestor


@helper
def leacock_chodorow(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[float, int]:
    """-log((links + 1) / (2 D)), where D is the depth of the nouns or of the verbs."""
    links, ancestor = _distance(t, a, b, marks)
    return (0.0 if links == _FAR else log(2 * t.pos_depth[t.pos[a]] / (links + 1))), ancestor


@helper
def wu_palmer(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[float, int]:
    """2 depth(ancestor) / (depth(a) + depth(b)).

    NLTK prefers its first argument among equally low ancestors; this tries both orders.
    """
    if a == b:
        return 1.0, a
    lowest, either = NONE, NONE
    for k in range(t.starts[b], t.starts[b + 1]):
        if marks[t.ancestors[k]]:
            lowest = t.ancestors[k]
            if lowest in (a, b):
                either = lowest
    if lowest == NONE and t.pos[a] == _NOUN:
        return 0.0, NONE
    depth = t.min_depth[lowest] if lowest != NONE else 0
    if t.pos[a] == _VERB and depth == 0:
        lowest = NONE
    value = _wu_palmer_under(t, a, b, lowest)
    if either not in (NONE, lowest) and t.min_depth[either] == depth:
        other = _wu_palmer_under(t, a, b, either)
        if other >= value:
            return other, either
    return value, lowest


@helper
def resnik(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[float, int]:
    """IC(ancestor), for the common ancestor with the most information content."""
    most, found = 0.0, NONE
    for k in range(t.starts[b], t.starts[b + 1]):
        if marks[t.ancestors[k]] and t.information[t.ancestors[k]] >= most:
            most, found = t.information[t.ancestors[k]], t.ancestors[k]
    return most, found


@helper
def lin(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[float, int]:
    """2 IC(ancestor) / (IC(a) + IC(b))."""
    shared, ancestor = resnik(t, a, b, marks)
    total = t.information[a] + t.information[b]
    return (2 * shared / total if total else 1.0), ancestor


@helper
def jiang_conrath(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[float, int]:
    """1 / distance, where the distance is IC(a) + IC(b) - 2 IC(ancestor)."""
    shared, ancestor = resnik(t, a, b, marks)
    return 1 / max(t.information[a] + t.information[b] - 2 * shared, 1 / JCN_MOST), ancestor


@helper
def _mark(t: Taxonomy, synset: int, marks: Array, on: int) -> None:
    for k in range(t.starts[synset], t.starts[synset + 1]):
        marks[t.ancestors[k]] = on * (t.distances[k] + 1)


@helper
def _distance(t: Taxonomy, a: int, b: int, marks: Array) -> tuple[int, int]:
    """The fewest links from marked `a` up to a common ancestor and down to `b`."""
    fewest, turn = _FAR, NONE
    for k in range(t.starts[b], t.starts[b + 1]):
        up = marks[t.ancestors[k]]
        if up and up - 1 + t.distances[k] <= fewest:
            fewest, turn = up - 1 + t.distances[k], t.ancestors[k]
    if t.pos[a] == _VERB and turn == NONE:
        fewest = t.root_distance[a] + t.root_distance[b]
    return fewest, turn


@helper
def _wu_palmer_under(t: Taxonomy, a: int, b: int, ancestor: int) -> float:
    if ancestor == NONE:
        return 2 / float(2 + t.root_distance[a] + t.root_distance[b])
    depth = float(t.max_depth[ancestor] + 1)
    return 2 * depth / (2 * depth + _links_up(t, a, ancestor) + _links_up(t, b, ancestor))


@helper
def _links_up(t: Taxonomy, synset: int, ancestor: int) -> int:
    """The fewest links to an ancestor, which may be by way of one still higher."""
    fewest = _FAR
    for j in range(t.starts[ancestor], t.starts[ancestor + 1]):
        for k in range(t.starts[synset], t.starts[synset + 1]):
            if t.ancestors[j] == t.ancestors[k]:
                fewest = min(fewest, t.distances[j] + t.distances[k])
    return fewest


@Kernel
def best_overlap(
    starts: Array,
    words: Array,
    senses: Senses,
    left: Array,
    right: Array,
    marks: Array,
    best: BestSenses,
) -> None:
    """The cosine of two synsets' sets of words, where set s is words[starts[s]:starts[s + 1]]."""
    for pair in range(len(left)):
        for i in range(senses.starts[left[pair]], senses.starts[left[pair] + 1]):
            a = senses.synsets[i]
            for k in range(starts[a], starts[a + 1]):
                marks[words[k]] = 1
            for j in range(senses.starts[right[pair]], senses.starts[right[pair] + 1]):
                b = senses.synsets[j]
                shared = 0
                for k in range(starts[b], starts[b + 1]):
                    shared += marks[words[k]]
                sizes = float(starts[a + 1] - starts[a]) * float(starts[b + 1] - starts[b])
                if shared and shared / sizes**0.5 > best.values[pair]:
                    best.values[pair] = shared / sizes**0.5
                    best.first[pair], best.second[pair] = a, b
            for k in range(starts[a], starts[a + 1]):
                marks[words[k]] = 0
