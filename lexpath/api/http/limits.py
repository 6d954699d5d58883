"""What one request may hold. The library's own limits apply as well."""

from lexpath.limits import Limit

HEAD_BYTES = Limit(65_000, "bytes in a request's address and headers")
BODY_BYTES = Limit(32_000_000, "bytes in a request's body")
PAIRS = Limit(100_000, "pairs in a request")
TEXTS = Limit(2 * PAIRS.most, "words or texts in a request")
MATRIX_CELLS = Limit(4_000_000, "cells of a matrix in a request")
COMPARISONS = Limit(100_000_000, "queries times candidates in a request")
DRAWN_PER_RELATION = Limit(200, "drawn edges of one relation")
