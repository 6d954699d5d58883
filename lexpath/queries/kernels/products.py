"""Products of chosen pairs of rows, with no copy of the rows."""

from math import sqrt

import numpy as np

from lexpath.runtime.compiler import Kernel, prefetch
from lexpath.runtime.types import Array

DIMENSIONS = 256  # of a word's vector
_AHEAD = 12  # rows that are fetched before they are read


@Kernel
def byte_cosines(vectors: Array, left: Array, right: Array, cosines: Array) -> None:
    """The cosine of rows left[i] and right[i], or 0 if either is all zeros."""
    for pair in range(len(cosines)):
        product = a_squares = b_squares = np.int32(0)
        for axis in range(vectors.shape[1]):
            a, b = np.int32(vectors[left[pair], axis]), np.int32(vectors[right[pair], axis])
            product = np.int32(product + a * b)
            a_squares, b_squares = np.int32(a_squares + a * a), np.int32(b_squares + b * b)
        cosines[pair] = product / sqrt(max(float(a_squares) * float(b_squares), 1.0))


@Kernel
def byte_products(vectors: Array, rows: Array, query: Array, products: Array) -> None:
    """The product of `query` with each of `rows`, which should ascend."""
    for at in range(len(rows)):
        ahead = rows[min(at + _AHEAD, len(rows) - 1)] * DIMENSIONS
        for line in range(0, DIMENSIONS + 1, 64):
            prefetch(vectors, ahead + line)
        row, product = rows[at], np.int32(0)
        for axis in range(DIMENSIONS):
            product = np.int32(product + np.int32(vectors[row, axis]) * np.int32(query[axis]))
        products[at] = product
