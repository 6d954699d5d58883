"""Products of one vector with chosen rows, with no copy of the rows."""

import numpy as np

from lexpath.runtime.compiler import Kernel, prefetch
from lexpath.runtime.types import Array

DIMENSIONS = 256  # of a word's vector
_AHEAD = 12  # rows that are fetched before they are read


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
