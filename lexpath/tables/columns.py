"""Which columns hold the words, the texts and the ratings. Every guess is logged."""

import logging
import re
from collections.abc import Callable, Sequence
from typing import Any

from lexpath.errors import InputError
from lexpath.tables.cells import holds_numbers, text
from lexpath.tables.header import IDENTIFIER, ITEM, RATING, name_key
from lexpath.tables.table import Table

log = logging.getLogger(__name__)

_NAMED_PAIRS = (("a", "b"), ("source", "target"), ("left", "right"), ("first", "second"))
_TAG_SUFFIX = re.compile(r"(?<=.)-[nvarj]$")
_POS_TAG = re.compile(r"[nvarsj](-[nvarsj])?", re.IGNORECASE)


def pair_columns(table: Table) -> tuple[int, int]:
    """The two columns to compare."""
    if chosen := table.chosen_columns():
        if len(chosen) < 2:
            raise InputError("--columns needs the two columns to compare, such as --columns 1,2.")
        return chosen[0], chosen[1]
    if named := named_pair(table):
        return named
    found = text_columns(table)
    if len(table.names) == 2 and not any(holds_numbers(table.head, at) for at in (0, 1)):
        return 0, 1
    if len(found) < 2:
        raise InputError(
            f"{table.name} needs two columns of words or texts, and has {len(found)}. "
            "Pass --separator if its columns were not told apart, or --columns to pick them."
        )
    if len(found) > 2:
        _report(table, "Comparing", found[:2])
    return found[0], found[1]


def item_reader(table: Table, columns: Sequence[int]) -> Callable[[Any], str]:
    """What gives the word or text in a cell: without its tag, if all are tagged as in sun-n."""
    items = [item for row in table.head for at in columns if (item := text(row.cells[at]))]
    if len(items) < 4 or not all(_TAG_SUFFIX.search(item) for item in items):
        return text
    log.warning(
        "%s: tags such as that of %.40r are left out. To pin a part of speech, write it as in "
        "bank#n.",
        table.name,
        items[0],
    )
    return lambda cell: _TAG_SUFFIX.sub("", text(cell))


def list_column(table: Table) -> int:
    """The column that holds a list of words or texts."""
    if chosen := table.chosen_columns():
        return chosen[0]
    found = text_columns(table) or [0]
    best = next((at for at in found if _is_named(table, at, ITEM)), found[0])
    if len(found) > 1:
        _report(table, "Reading", [best])
    return best


def rating_column(table: Table) -> int | None:
    """The column of people's ratings, if there is one."""
    chosen = table.chosen_columns()
    if len(chosen) > 2:
        return chosen[2] if len(chosen) == 3 else None
    columns = [at for at in range(len(table.names)) if at not in chosen]
    numeric = [
        at
        for at in columns
        if holds_numbers(table.head, at)
        and not _is_bookkeeping(table, at)
        and not _counts(table, at)
    ]
    named = [at for at in columns if _is_named(table, at, RATING)]
    found = [at for at in named if at in numeric] or named or numeric
    if len(found) > 1:
        _report(table, "Taking ratings from", found[:1])
    return found[0] if found else None


def named_pair(table: Table) -> tuple[int, int] | None:
    """Two columns of words that are named as a pair, such as word1 and word2."""
    keys = [name_key(name) for name in table.names]
    numbered = [
        (key, key[:-1] + {"1": "2", "a": "b"}[key[-1]])
        for key in keys
        if key[1:][-1:] in ("1", "a")
    ]
    numbered.sort(key=lambda pair: not re.fullmatch(ITEM, pair[0][:-1]))
    for one, other in (*numbered, *_NAMED_PAIRS):
        first, second = table.find(one), table.find(other)
        if first is None or second is None or re.fullmatch(r"(\w*id|pos|option|choice).", one):
            continue
        if not holds_numbers(table.head, first):
            return first, second
    return None


def text_columns(table: Table) -> list[int]:
    """Columns of words or texts, as opposed to numbers, identifiers and part-of-speech tags."""

    def has_words(at: int) -> bool:
        cells = [text(row.cells[at]) for row in table.head]
        if at >= 2 and all(_POS_TAG.fullmatch(cell) for cell in cells if cell):
            return False
        return (any(cells) or not cells) and not holds_numbers(table.head, at)

    return [
        at for at in range(len(table.names)) if has_words(at) and not _is_bookkeeping(table, at)
    ]


def _is_named(table: Table, at: int, pattern: str) -> bool:
    return table.has_header and bool(re.fullmatch(pattern, name_key(table.names[at])))


def _is_bookkeeping(table: Table, at: int) -> bool:
    return _is_named(table, at, rf"{IDENTIFIER}|pos|lexpath\w+")


def _counts(table: Table, at: int) -> bool:
    """Whether this is a first column that only numbers the rows."""
    cells = [text(row.cells[at]) for row in table.head]
    return at == 0 and any(
        cells == [str(first + step) for step in range(len(cells))] for first in (0, 1)
    )


def _report(table: Table, doing: str, columns: list[int]) -> None:
    names = " and ".join(repr(table.names[at]) for at in columns)
    log.warning("%s %s of %s; --columns picks others.", doing, names, table.name)
