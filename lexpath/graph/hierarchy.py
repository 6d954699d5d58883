"""Chains and cycles in a hierarchy, given as a matrix with a row of parents for each node."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from lexpath.limits import HYPERNYM_LEVELS
from lexpath.runtime.types import Array

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def cycles(parents: csr_array) -> Array:
    """A number for each node, which two share if each is an ancestor of the other."""
    from scipy.sparse.csgraph import connected_components

    return connected_components(parents, connection="strong")[1]


def longest_chains(parents: csr_array) -> Array:
    """The links on each node's longest way up to a root, counted as far as the limit.

    Links within a cycle are left out.
    """
    cycle = cycles(parents)
    below, above = parents.tocoo().coords
    below, above = (end[cycle[below] != cycle[above]] for end in (below, above))
    longest = np.zeros(len(cycle), np.int16)
    for _ in range(HYPERNYM_LEVELS.most):
        total = longest.sum()
        np.maximum.at(longest, below, longest[above] + 1)
        if longest.sum() == total:
            break
    return longest
