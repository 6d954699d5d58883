"""How well each two words match, and what the best matches say of two texts."""

from math import exp

import numpy as np

from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.runtime.compiler import Kernel, helper
from lexpath.runtime.types import Array

BASES = 3  # base forms kept for a word; the slot after them is for the phrase that it is in
LETTERS = 24
CONTENT, STOP, NUMBER, NEGATOR = 0, 1, 2, 3
WORD = np.dtype(
    [
        ("form", "i8"),  # a hash
        ("weight", "f8"),
        ("scale", "f8"),  # makes the vector's length 1
        ("name", "f8"),  # how likely it is to be a proper name
        ("shares", "f8", BASES + 1),
        ("nodes", "i4", BASES + 1),  # -1 in an empty slot
        ("kind", "u1"),
        ("negated", "u1"),
        ("is_entry", "u1"),
        ("length", "u1"),  # 0 where spelling says nothing
        ("letters", "u1", LETTERS),
        ("vector", "i1", DIMENSIONS),
    ],
    align=True,
)

# A tie's key is TIE_KINDS x the other word's node + its kind, and its strength is up to 255.
SYNONYM, HIERARCHY, SAME_ROOT, ALIKE, DEFINITION, OPPOSITE = range(6)
TIE_KINDS = 8
# The places of the match's weights, after those of the ties that draw words together.
COSINE, COSINE_SQUARED, NAMES, STEM, MISSPELLING, INFLECTION, OTHER_PHRASE = range(5, 12)

# A cell is twice its score in steps, plus 1 unless just one of the words is denied. Among equal
# scores, the highest cell thus agrees. A cell below 0 is the strength of a contradiction.
STEPS = 16_383
OVERLAP, ONE_SIDED, NEGATION, OPPOSITES, NUMBERS = range(5)

Texts = tuple[Array, Array, Array, Array]  # as `alignment.reader.Packed` describes them

_LEAST_OPPOSITE = 0.1
_SURE_OPPOSITE = 0.3
_LEAST_STEM = 4
_LEAST_SPELLING = 0.6


@helper
def _identity(a: Array, b: Array, weights: Array) -> float:
    """The score of two forms of one word or phrase, and 0 for any others."""
    phrase, other = a["nodes"][BASES], b["nodes"][BASES]
    inflected = float(1 - weights[INFLECTION])
    score = 1.0 if a["form"] == b["form"] else 0.0
    for i in range(BASES):
        if (phrase >= 0 and phrase == b["nodes"][i]) or (other >= 0 and other == a["nodes"][i]):
            return inflected
        if a["nodes"][i] >= 0 and not score:
            for j in range(BASES):
                if a["nodes"][i] == b["nodes"][j]:
                    score = inflected
    if phrase != other:
        return score * float(1 - weights[OTHER_PHRASE])
    if not score and (phrase >= 0 or a["kind"] == b["kind"] == NEGATOR):
        return inflected
    return score


@helper
def _ties(
    a: Array, b: Array, ties: tuple[Array, Array, Array], weights: Array
) -> tuple[float, float]:
    """The weighted ties of the two words' closest base forms, and how far they are opposites."""
    starts, keys, strengths = ties
    pull = opposite = synonym = 0.0
    for i in range(BASES + 1):
        node = a["nodes"][i]
        if node < 0:
            continue
        for j in range(BASES + 1):
            if b["nodes"][j] < 0:
                continue
            wanted, end = b["nodes"][j] * TIE_KINDS, starts[node + 1]
            place, span = starts[node], end - starts[node]
            while span > 1:
                half = span >> 1
                place += half * (keys[place + half - 1] < wanted)
                span -= half
            place += span and keys[place] < wanted
            total, share = 0.0, a["shares"][i] * b["shares"][j] / 255
            while place < end and keys[place] < wanted + TIE_KINDS:
                kind, strength = keys[place] - wanted, share * strengths[place]
                if kind == OPPOSITE:
                    opposite = max(opposite, strength)
                else:
                    total += weights[kind] * strength
                    synonym = max(synonym, strength * (kind == SYNONYM))
                place += 1
            pull = max(pull, total)
    return pull, opposite if opposite > max(synonym, _LEAST_OPPOSITE) else 0.0


@helper
def _spelling(a: Array, b: Array, weights: Array) -> float:
    """What a shared beginning and end add, for words with one stem or a slip of the hand."""
    m, n = int(a["length"]), int(b["length"])
    start = end = 0
    while start < min(m, n) and a["letters"][start] == b["letters"][start]:
        start += 1
    while start + end < min(m, n) and a["letters"][m - 1 - end] == b["letters"][n - 1 - end]:
        end += 1
    pull = weights[STEM] * 2 * start / (m + n) if start >= _LEAST_STEM else 0.0
    if start and not (a["is_entry"] and b["is_entry"]):
        likeness = max(2 * (start + end) / (m + n) - _LEAST_SPELLING, 0.0) / (1 - _LEAST_SPELLING)
        pull += weights[MISSPELLING] * likeness
    return pull


@helper
def _cell(a: Array, b: Array, ties: tuple[Array, Array, Array], weights: Array) -> int:
    agree = int(a["negated"] == b["negated"])
    score = _identity(a, b, weights)
    if not score and a["scale"] + a["length"] and b["scale"] + b["length"]:
        pull, opposite = _ties(a, b, ties, weights)
        if opposite:
            steps = 2 * int(STEPS * min(opposite / _SURE_OPPOSITE, 1.0) * (1 - weights[INFLECTION]))
            return -steps if agree else steps + 1  # "did not pass" is "failed"
        product = np.int32(0)
        for axis in range(DIMENSIONS):
            product = np.int32(product + np.int32(a["vector"][axis]) * np.int32(b["vector"][axis]))
        cosine = max(product * (a["scale"] * b["scale"]), 0.0)
        pull += cosine * (weights[COSINE] + weights[COSINE_SQUARED] * cosine)
        if a["letters"][0] == b["letters"][0]:
            pull += _spelling(a, b, weights)
        if pull > 0:
            score = 1 - exp(-pull * (1 - weights[NAMES] * (a["name"] * b["name"])))
    return 2 * int(STEPS * score) + agree


@helper
def _side(words: Array, places: Array, counts: Array, best: Array) -> tuple[float, float, float]:
    """Of one text: the share that is matched, that of its denials which the other text asserts,
    and whether it has a number that the other lacks."""
    total = matched = negated = asserted = number = 0.0
    for i in range(len(places)):
        word, score = words[places[i]], (best[i] >> 1) / STEPS
        weight = word["weight"] * counts[i]
        total += weight
        matched += weight * score
        if word["kind"] == NUMBER:
            number = max(number, 1 - score)
        if word["negated"]:
            negated += weight
            if word["kind"] == NEGATOR:
                asserted += weight * (1 - score)
            else:  # a denial that the other text shares outweighs the rest of its clause
                asserted += weight * score * (-2 if best[i] & 1 else 1)
    return matched / max(total, 1e-9), max(asserted, 0.0) / max(negated, 1e-9), number


@helper
def _evidence(
    grid: Array, rows: Array, columns: Array, a: tuple[Array, Array, Array],
    b: tuple[Array, Array, Array], best: Array, row: Array,
) -> None:  # fmt: skip
    """Word i of text a meets word j of text b at grid[rows[i], columns[j]]."""
    best_a, best_b, lowest = best[0], best[1], 0
    for j in range(len(columns)):
        best_b[j] = 0
    for i in range(len(rows)):
        cells, highest = grid[rows[i]], 0
        for j in range(len(columns)):
            cell = cells[columns[j]]
            highest, lowest = max(highest, cell), min(lowest, cell)
            best_b[j] = max(best_b[j], cell)
        best_a[i] = highest
    opposites = 0.0
    for i in range(len(rows) if lowest else 0):
        for j in range(len(columns)):
            clash = -grid[rows[i], columns[j]]
            if clash > 0:  # unless each has its match elsewhere
                unmatched = 1 - (min(best_a[i], best_b[j]) >> 1) / STEPS
                opposites = max(opposites, unmatched * (clash >> 1) / STEPS)
    matched_a, denied_a, number_a = _side(a[0], a[1], a[2], best_a)
    matched_b, denied_b, number_b = _side(b[0], b[1], b[2], best_b)
    overlap = row[OVERLAP] = (matched_a + matched_b) / 2
    row[ONE_SIDED] = abs(matched_a - matched_b)
    # A disagreement matters as far as the texts are about the same thing.
    row[NEGATION] = overlap * max(denied_a, denied_b)
    row[OPPOSITES] = overlap * opposites
    row[NUMBERS] = overlap * min(number_a, number_b)


@helper
def _text(texts: Texts, number: int) -> tuple[Array, Array, Array]:
    words, starts, places, counts = texts
    start, end = starts[number], starts[number + 1]
    return words, places[start:end], counts[start:end]


@Kernel
def pair_evidence(
    texts: Texts, pairs: Array, ties: tuple[Array, Array, Array],
    weights: Array, scratch: tuple[Array, Array, Array], evidence: tuple[Array],
) -> None:  # fmt: skip
    """A row of evidence for each pair of texts. The last pair's cells stay in the grid."""
    grid, counting, best = scratch
    for pair in range(len(pairs)):
        a, b = _text(texts, pairs[pair, 0]), _text(texts, pairs[pair, 1])
        words, m, n = a[0], len(a[1]), len(b[1])
        for i in range(m):
            for j in range(n):
                grid[i, j] = _cell(words[a[1][i]], words[b[1][j]], ties, weights)
        _evidence(grid, counting[:m], counting[:n], a, b, best, evidence[0][pair])


@Kernel
def word_grid(
    rows: Array, columns: Array, ties: tuple[Array, Array, Array], weights: Array, grid: Array
) -> None:
    """The cell of each word of `rows` with each of `columns`."""
    for start in range(0, len(columns), 512):  # a block of columns stays in the cache
        for i in range(len(rows)):
            for j in range(start, min(start + 512, len(columns))):
                grid[i, j] = _cell(rows[i], columns[j], ties, weights)


@Kernel
def matrix_evidence(
    rows: Texts, first: int,
    columns: Texts, grid: Array, best: Array, evidence: Array,
) -> None:  # fmt: skip
    """The evidence for some texts of `rows`, from `first` on, with each text of `columns`."""
    for i in range(evidence.shape[0]):
        a = _text(rows, first + i)
        for j in range(evidence.shape[1]):
            b = _text(columns, j)
            _evidence(grid, a[1], b[1], a, b, best, evidence[i, j])
