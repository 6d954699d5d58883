"""What the matches of their words say of two texts: how far they overlap, and where they differ."""

import numpy as np

from lexpath.queries.kernels.word_matches import (
    CONTENT,
    FUNCTION,
    MAYBE_OPPOSED,
    NUMBER,
    STEPS,
    UNEQUAL,
)
from lexpath.runtime.compiler import Kernel, helper
from lexpath.runtime.types import Array

# A word in its place in a text.
PLACE = np.dtype(
    [
        ("weight", "f8"),
        ("line", "u4"),  # its row or column among the cells
        ("lemma", "i4"),  # the node of a noun with several senses, or else -1
        ("senses", "u4"),  # a bit for each of those that it may have here
        ("kind", "u1"),
        ("denials", "u1"),  # how many negators reach it
        ("flags", "u1"),
        ("role", "i1"),
        ("list", "u1"),
        ("complement", "u1"),
        ("clause", "u1"),
    ],
    align=True,
)
FOCUS, IN_DENIAL, MOVABLE, NEGATIVE, MODIFIER, PIVOT, PASSIVE = (1 << bit for bit in range(7))
TO = 2  # a role

# What is found for each word of a pair: a cell and a place in the other text, for its best match
# and for its partner in a one-to-one alignment, and the difference that it shows.
FINDING = np.dtype([(name, "i2") for name in ("best", "cell", "partner", "wish", "rank", "note")])
OVERLAP, ONE_SIDED, NEGATION, OPPOSITES, NUMBERS, SYMBOLS, ROLES, ORDER = range(8)
AGREED = 8  # a note beside those, for "did not pass" and "failed"
AGREED_STEPS = int(0.8 * STEPS)  # the least score of those two words

Side = tuple[Array, Array]  # a text's places, and its findings

_LEAST_OVERLAP = 0.4  # below it, texts are too far apart to contradict each other
_FEW_WORDS = 6
_SENTENCES = 30  # words in both texts. In more, one difference counts for less
_LEAST_PARTNER = STEPS  # a cell with a score of 0.25
_CLOSE, _FAR = 3, 24  # words


@helper
def _score(cell: int) -> float:
    return (cell >> 2) / STEPS


@helper
def _in_place(cell: int, a: Array, b: Array) -> int:
    """One word in two senses that lie far apart is no match."""
    return 0 if a["lemma"] == b["lemma"] and not a["senses"] & b["senses"] else cell


@helper
def _matched(side: Side, but_for_notes: bool) -> float:
    """The share of a text's weight that the other text has."""
    places, found = side
    total = matched = 0.0
    for i in range(len(places)):
        total += places[i]["weight"]
        is_noted = but_for_notes and found[i]["note"] > 0
        matched += places[i]["weight"] * (1.0 if is_noted else _score(found[i]["best"]))
    return matched / total


@helper
def _pair_off(cells: Array, width: int, a: Side, b: Side) -> None:
    """Give each other to the words that are each other's first choice among those still free.

    Among equal matches, as of a repeated word, a word chooses the one with the same neighbours.
    """
    (rows, left), (columns, right) = a, b
    for i in range(len(rows)):
        left[i]["rank"] = 0
    for j in range(len(columns)):
        right[j]["rank"] = 0
    for i in range(len(rows)):
        for j in range(len(columns) if left[i]["partner"] < 0 else 0):
            cell = cells[rows[i]["line"] * width + columns[j]["line"]]
            cell = _in_place(cell, rows[i], columns[j])
            if (cell < _LEAST_PARTNER and not cell & 3) or right[j]["partner"] >= 0:
                continue
            rank = 1 + (3 * STEPS // 2 if cell & 3 else cell // 4 * 3)
            for step in (-1, 1):
                if 0 <= i + step < len(rows) and 0 <= j + step < len(columns):
                    rank += cells[rows[i + step]["line"] * width + columns[j + step]["line"]] // 9
            if rank > left[i]["rank"]:
                left[i]["rank"], left[i]["wish"] = rank, j
            if rank > right[j]["rank"]:
                right[j]["rank"], right[j]["wish"] = rank, i
    for i in range(len(rows)):
        j = left[i]["wish"]
        if left[i]["rank"] and right[j]["wish"] == i:
            cell = cells[rows[i]["line"] * width + columns[j]["line"]]
            left[i]["partner"], right[j]["partner"] = j, i
            left[i]["cell"] = right[j]["cell"] = cell


@helper
def _note(a: Side, b: Side, i: int, note: int) -> None:
    own = a[1][i]
    own["note"] = b[1][own["partner"]]["note"] = note


@helper
def _is_said_of_the_same(a: Side, b: Side, i: int) -> bool:
    """Whether a word and its partner stand beside the same content word, or beside none."""
    places, found = a
    is_alone = True
    for k in range(max(i - _CLOSE, 0), min(i + _CLOSE + 1, len(places))):
        if k != i and (places[k]["flags"] & MOVABLE or places[k]["kind"] == CONTENT):
            is_alone = False
            is_close = abs(found[k]["partner"] - found[i]["partner"]) <= _CLOSE + 1
            if found[k]["partner"] >= 0 and is_close and _score(found[k]["cell"]) > 0.5:
                return True
    return is_alone or len(places) + len(b[0]) <= _FEW_WORDS


@helper
def _is_converse(a: Side, b: Side) -> bool:
    """Whether opposites undo a change of places, as in "A before B" and "B after A"."""
    places, found = a
    for i in range(len(places)):
        j, k = found[i]["partner"], i + places[i]["complement"]
        if found[i]["cell"] & 3 >= MAYBE_OPPOSED and i < k < len(places):
            other = b[0][j]["complement"]
            if other and found[k]["partner"] >= 0 and not j <= found[k]["partner"] <= j + other + 2:
                return True
    return False


@helper
def _clashes(a: Side, b: Side, is_converse: bool, row: Array) -> None:
    """Partners that are opposites, or other numbers or symbols."""
    places, found = a
    for i in range(len(places)):
        j, clash = found[i]["partner"], found[i]["cell"] & 3
        if not clash or (is_converse and clash != UNEQUAL):
            continue
        is_number = places[i]["kind"] == NUMBER and clash == UNEQUAL
        if not (is_number or _is_said_of_the_same(a, b, i) or _is_said_of_the_same(b, a, j)):
            continue
        note = NUMBERS if is_number else SYMBOLS if clash == UNEQUAL else OPPOSITES
        if note == OPPOSITES and (places[i]["denials"] + b[0][j]["denials"]) & 1:
            if (places[i]["flags"] | b[0][j]["flags"]) & FOCUS:
                _note(a, b, i, AGREED)
                for own in (found[i], b[1][j]):
                    own["best"] = max(own["best"], 4 * AGREED_STEPS)
        else:
            _note(a, b, i, note)
            row[note] = max(row[note], 0.5 if clash == MAYBE_OPPOSED else 1.0)


@helper
def _has_negative_word(side: Side, near: int) -> bool:
    """Whether a word such as "failed", which the other text lacks, may stand for its denial."""
    places, found = side
    for i in range(max(near - 2 * _CLOSE, 0), min(near + 2 * _CLOSE, len(places))):
        if places[i]["flags"] & NEGATIVE and _score(found[i]["best"]) < 0.75:
            return True
    return False


@helper
def _denied(a: Side, b: Side, ignored: int) -> tuple[float, int]:
    """How surely one text denies what the other asserts, and of which word.

    Partners with the flags `ignored` assert nothing.
    """
    places, found = a
    surest, where = 0.0, -1
    for focus in range(len(places)):
        for i in range(focus, len(places) if places[focus]["flags"] & FOCUS else 0):
            if places[i]["denials"] < places[focus]["denials"] or i > focus + _FAR:
                break
            j = found[i]["partner"]
            if j < 0 or (i > focus and places[i]["kind"] == FUNCTION):
                continue
            agree = not (places[i]["denials"] + b[0][j]["denials"]) & 1
            if not (agree or found[i]["cell"] & 3 >= MAYBE_OPPOSED or b[0][j]["flags"] & ignored):
                sureness = min(2 * _score(found[i]["cell"]) - 0.7, 1.0)
                if i > focus:  # what stands for the focus may be its opposite: not work, be broken
                    sureness *= _matched(b, False) > 0.8
                if sureness > surest and not _has_negative_word(b, j):
                    surest, where = sureness, i
            break
    return surest, where


@helper
def _negation(a: Side, b: Side) -> float:
    """A denial is shared if the other text has one anywhere in the same clause, unless each text
    asserts what the other denies."""
    ignored = 0 if min(_denied(a, b, 0)[0], _denied(b, a, 0)[0]) > 0.8 else IN_DENIAL
    (forth, i), (back, j) = _denied(a, b, ignored), _denied(b, a, ignored)
    if forth:
        _note(a, b, i, NEGATION)
    if back:
        _note(b, a, j, NEGATION)
    return max(forth, back)


@helper
def _stay_between(a: Side, b: Side, i: int, k: int) -> bool:
    """Whether a pivot between words i and k stands between their partners, in the same voice.

    So must most words between them, but for those that moved with i or k, as an adjective does.
    """
    places, found = a
    has_pivot, stayed = False, 0
    for j in range(i + 1, k):
        other = found[j]["partner"]
        if other < 0:
            continue
        if found[k]["partner"] < other < found[i]["partner"]:
            flags, others = places[j]["flags"], b[0][other]["flags"]
            has_pivot |= bool(flags & others & PIVOT and not (flags ^ others) & PASSIVE)
            stayed += 1
        elif places[j]["flags"] & MOVABLE:
            stayed -= other - j not in (found[i]["partner"] - i, found[k]["partner"] - k)
    return has_pivot and stayed > 0


@helper
def _are_swapped(a: Side, b: Side, i: int, k: int) -> bool:
    """Whether words i and k, in that order, have each other's roles in the other text."""
    places, found = a
    p, q = found[i]["partner"], found[k]["partner"]
    x, y, x2, y2 = places[i], places[k], b[0][p], b[0][q]
    is_modifier = x["flags"] & y["flags"] & x2["flags"] & y2["flags"] & MODIFIER
    has_heads = is_modifier and i + 1 < k < len(places) - 1
    if has_heads and found[i + 1]["partner"] == q + 1 and found[k + 1]["partner"] == p + 1:
        return True  # two cats and three dogs
    is_one_frame = abs(int(x["clause"]) - int(y["clause"])) == abs(
        int(x2["clause"]) - int(y2["clause"])
    )
    if x["role"] != y["role"] and x["role"] == y2["role"] and y["role"] == x2["role"]:
        if min(x["role"], y["role"]) < 0:  # he left because she cried
            return _matched(a, False) + _matched(b, False) > 1.8
        if min(x["role"], y["role"]) > 0 or (is_one_frame and abs(k - i - abs(p - q)) <= _CLOSE):
            return True  # from savings to checking
    if p < q or not is_one_frame or (x["list"] and x["list"] == y["list"]):
        return False
    roles = x["role"], y["role"], x2["role"], y2["role"]
    is_gift = min(roles) == 0 and roles[0] + roles[1] + roles[2] + roles[3] == TO  # give it to her
    is_alike = min(roles) == max(roles) and (x["kind"] == NUMBER) == (y["kind"] == NUMBER)
    if not (is_alike or is_gift):
        return False  # a phrase that has moved with its preposition
    return _stay_between(a, b, i, k) and _stay_between(b, a, q, p)  # dog bites man


@helper
def _swap(a: Side, b: Side) -> float:
    """How surely two words have changed roles."""
    places, found = a
    surest, first, second = 0.0, -1, -1
    for i in range(len(places)):
        if found[i]["partner"] < 0 or not places[i]["flags"] & MOVABLE:
            continue
        for k in range(i + 1, min(i + _FAR, len(places))):
            if found[k]["partner"] >= 0 and places[k]["flags"] & MOVABLE:
                sureness = _score(min(found[i]["cell"], found[k]["cell"]))
                if sureness > max(surest, 0.5) and _are_swapped(a, b, i, k):
                    surest, first, second = sureness, i, k
    if surest:
        _note(a, b, first, ROLES)
        _note(a, b, second, ROLES)
    return surest


@helper
def _disorder(side: Side) -> float:
    """Whether more has changed places than the items of lists and one phrase."""
    places, found = side
    steps_back, last = 0, -1
    for i in range(len(places)):
        if found[i]["partner"] >= 0 and places[i]["flags"] & MOVABLE:
            if last >= 0 and not (places[i]["list"] and places[i]["list"] == places[last]["list"]):
                steps_back += int(found[i]["partner"] < found[last]["partner"])
            last = i
    return 1.0 if steps_back > 1 else 0.0


@helper
def _differences(cells: Array, width: int, a: Side, b: Side, row: Array) -> None:
    for _ in range(3):
        _pair_off(cells, width, a, b)
    is_converse = _is_converse(a, b) and _is_converse(b, a)
    if not is_converse:
        row[ROLES] = max(_swap(a, b), _swap(b, a))
        row[ORDER] = (_disorder(a) + _disorder(b)) / 2
    _clashes(a, b, is_converse, row)
    row[NEGATION] = _negation(a, b)
    # A difference matters as far as the texts otherwise say the same.
    sameness = (_matched(a, True) + _matched(b, True)) / 2
    matter = (max(sameness - _LEAST_OVERLAP, 0.0) / (1 - _LEAST_OVERLAP)) ** 4
    total = 0.0
    for column in range(NEGATION, ORDER + 1):
        total += row[column]
    matter /= max(total, 1.0) ** 0.5  # a second difference adds less than the first
    for column in range(NEGATION, ORDER + 1):
        row[column] *= matter * min(_SENTENCES / (len(a[0]) + len(b[0])), 1.0)


@Kernel
def fill_evidence(records: tuple[Array, Array, Array], blocks: Array, cells: Array) -> None:
    """Fill a row of evidence for each pair of texts, and the findings for each of its words.

    The records are the places, the findings and the evidence. A block gives a pair's first cell,
    the start and end of each text, the number of cells in a row, and its first finding.
    """
    places, findings, evidence = records
    for pair in range(len(blocks)):
        rows = places[blocks[pair, 1] : blocks[pair, 2]]
        columns = places[blocks[pair, 3] : blocks[pair, 4]]
        left, right = findings[blocks[pair, 6] :], findings[blocks[pair, 6] + len(rows) :]
        own, width, row = cells[blocks[pair, 0] :], blocks[pair, 5], evidence[pair]
        if not (len(rows) and len(columns)):
            continue
        for j in range(len(columns)):
            right[j]["best"], right[j]["cell"], right[j]["partner"], right[j]["note"] = 0, 0, -1, 0
        for i in range(len(rows)):
            line, best = own[rows[i]["line"] * width :], 0
            for j in range(len(columns)):
                cell = _in_place(line[columns[j]["line"]], rows[i], columns[j])
                best, right[j]["best"] = max(best, cell), max(right[j]["best"], cell)
            left[i]["best"], left[i]["cell"], left[i]["partner"], left[i]["note"] = best, 0, -1, 0
        a, b = (rows, left), (columns, right)
        forth, back = _matched(a, False), _matched(b, False)
        if (forth + back) / 2 >= _LEAST_OVERLAP or len(rows) + len(columns) <= _FEW_WORDS:
            _differences(own, width, a, b, row)
            forth, back = _matched(a, False), _matched(b, False)
        row[OVERLAP], row[ONE_SIDED] = (forth + back) / 2, abs(forth - back)
