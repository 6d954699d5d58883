"""How well two words match, and whether they clash."""

from math import exp

import numpy as np

from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.runtime.compiler import Kernel, helper
from lexpath.runtime.types import Array

BASES = 3  # base forms kept for a word; the slot after them is for the phrase that it is in
LETTERS = 24
CONTENT, FUNCTION, NEGATOR, NUMBER, SYMBOL, PIN = range(6)
WORD = np.dtype(
    [
        ("form", "i8"),  # a hash
        ("weight", "f8"),
        ("scale", "f8"),  # makes the vector's length 1
        ("name", "f8"),  # how likely it is to be a proper name
        ("value", "f8"),  # of a number, or NaN
        ("shares", "f8", BASES + 1),
        ("nodes", "i4", BASES + 1),  # -1 in an empty slot
        ("poles", "i4", 3),  # by the table, a negating affix and a prefix. Opposites sum to 0
        ("kind", "u1"),
        ("is_entry", "u1"),
        ("is_noun", "u1"),
        ("length", "u1"),  # 0 where spelling says nothing
        ("letters", "u1", LETTERS),
        ("vector", "i1", DIMENSIONS),
    ],
    align=True,
)

# A tie's key is TIE_KINDS x the other word's node + its kind, and its strength is up to 255.
SYNONYM, HIERARCHY, SAME_ROOT, ALIKE, DEFINITION, OPPOSITE = range(6)
TIE_KINDS = 8
# The places of the match's weights, after those of the ties.
COSINE, COSINE_SQUARED, NAMES, STEM, MISSPELLING, INFLECTION, OTHER_PHRASE = range(6, 13)
SAME_POLE, OTHER_NUMBER, NEAR_NUMBER = range(13, 16)

# A cell is 4 x its score in steps, plus its clash.
STEPS = 8_191
NO_CLASH, UNEQUAL, MAYBE_OPPOSED, OPPOSED = range(4)

_LEAST_OPPOSITE = 0.1
_SURE_OPPOSITE = 0.25
_OTHER_SYMBOL = 0.5  # the most cosine that counts between two symbols that differ
_SAME_FAMILY = 0.25  # the cosine below which an affix is chance, as in sign and design
_LEAST_STEM = 4
_LEAST_SPELLING = 0.6


@helper
def _identity(a: Array, b: Array, weights: Array) -> float:
    """The score of two forms of one word or phrase, and 0 for any others."""
    phrase, other = a["nodes"][BASES], b["nodes"][BASES]
    inflected = float(1 - weights[INFLECTION])
    score = 1.0 if a["form"] == b["form"] else 0.0
    if a["kind"] == b["kind"] and a["kind"] >= NUMBER:  # these mean just what they say
        return max(score, inflected if a["value"] == b["value"] else 0.0)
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
) -> tuple[float, float, float]:
    """The weighted ties of the two words' closest base forms, how far they are opposites,
    and how far synonyms."""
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
    return pull, opposite, synonym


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
def _cosine(a: Array, b: Array) -> float:
    product = np.int32(0)
    for axis in range(DIMENSIONS):
        product = np.int32(product + np.int32(a["vector"][axis]) * np.int32(b["vector"][axis]))
    return float(max(product * (a["scale"] * b["scale"]), 0.0))


@helper
def _cell(a: Array, b: Array, ties: tuple[Array, Array, Array], weights: Array) -> int:
    score = _identity(a, b, weights)
    if score:
        return 4 * int(STEPS * score)
    if a["kind"] == b["kind"] == NUMBER:
        low, high = min(a["value"], b["value"]), max(a["value"], b["value"])
        nearness = low / high if a["value"] > 0 and b["value"] > 0 else 0.0
        pull = weights[OTHER_NUMBER] + weights[NEAR_NUMBER] * nearness**4
        return 4 * int(STEPS * (1 - exp(-pull))) + UNEQUAL
    pull = opposite = synonym = cosine = 0.0
    if a["scale"] and b["scale"]:
        cosine = _cosine(a, b)
        if not a["kind"] == b["kind"] == SYMBOL:
            pull, opposite, synonym = _ties(a, b, ties, weights)
    if a["kind"] == PIN or b["kind"] == PIN:  # the ties may be those of another sense
        pull = 0.0
    for i in range(3):
        if a["poles"][i] and a["poles"][i] == -b["poles"][i]:
            is_sure = i == 0 or cosine > _SAME_FAMILY or not (a["is_entry"] and b["is_entry"])
            opposite = max(opposite, 0.6 * is_sure)
    clash = UNEQUAL if a["kind"] == b["kind"] == SYMBOL else NO_CLASH
    if a["poles"][0] and a["poles"][0] == b["poles"][0]:
        pull, clash = pull + weights[SAME_POLE], NO_CLASH
    elif opposite > max(synonym, _LEAST_OPPOSITE):
        is_sure = opposite > _SURE_OPPOSITE and not (a["is_noun"] and b["is_noun"])  # man, woman
        clash = OPPOSED if is_sure else MAYBE_OPPOSED
        return 4 * int(STEPS * (1 - exp(-weights[OPPOSITE]))) + clash
    if clash == UNEQUAL:  # being of one kind does not make C++ stand for C#
        cosine = min(cosine, _OTHER_SYMBOL)
    pull += cosine * (weights[COSINE] + weights[COSINE_SQUARED] * cosine)
    if a["letters"][0] == b["letters"][0]:
        pull += _spelling(a, b, weights)
    if pull > 0:
        score = 1 - exp(-pull * (1 - weights[NAMES] * (a["name"] * b["name"])))
    return 4 * int(STEPS * score) + clash


@Kernel
def fill_cells(
    lines: tuple[Array, Array, Array], blocks: Array,
    ties: tuple[Array, Array, Array], weights: Array, cells: Array,
) -> None:  # fmt: skip
    """Fill blocks of cells, row by row. `lines` has the words, and those of the rows and columns.

    A block gives its first cell, and its start and end among the rows and the columns.
    """
    words, rows, columns = lines
    for block in range(len(blocks)):
        origin, top, bottom = blocks[block, 0], blocks[block, 1], blocks[block, 2]
        left, right = blocks[block, 3], blocks[block, 4]
        for start in range(left, right, 512):  # these columns stay in the cache
            for i in range(top, bottom):
                word, first = words[rows[i]], origin + (i - top) * (right - left) - left
                for j in range(start, min(start + 512, right)):
                    cells[first + j] = _cell(word, words[columns[j]], ties, weights)
