"""Where a table starts, and whether its first row names the columns. Every guess is logged."""

import logging
import re
from collections.abc import Collection
from statistics import median_low
from typing import Any

from lexpath.tables.cells import Row, filled, holds_numbers, is_wording, number, text

log = logging.getLogger(__name__)

ITEM = (
    "(word|term|text|sent|sentence|phrase|lemma|concept|item|question|query|queries|candidate"
    "|category|categories|label|name|title)s?"
)
RATING = r"score|rating|gold|sim|similarity|relatedness|(mean)?human\w*|mean|simlex\d*"
IDENTIFIER = r"(pair|row|item)?(id|no|nr|index|number)|unnamed\d+|indexlevel\d+"
_NUMBERED = re.compile(rf"({ITEM}|option|choice|column)(\d+|[ab])|([wst]|col)\d+|lexpath\w+")
_PLAIN = re.compile(
    rf"{ITEM}|{RATING}|{IDENTIFIER}|[a-dxy]|source|target|first|second|cue|prime|response"
    "|stem|answer|pos|notes?|comments?"
)
MOST_TITLE_ROWS = 20


def name_key(name: Any) -> str:
    """A column's name without case, spaces or punctuation: "Word 1" and "word_1" are one."""
    return re.sub(r"[\W_]+", "", text(name).casefold())


def find_start(
    name: str, head: list[Row], header: bool | None, asked: Collection[str], *, guess: bool
) -> tuple[int, bool]:
    """The index of the table's first row in `head`, and whether that row is a header.

    A row with the `asked` names is the header. Other signs count only if `guess`.
    """
    if header is False:
        return 0, False
    keys = {name_key(name) for name in asked}
    for index, row in enumerate(head[:MOST_TITLE_ROWS]):
        if _surely_names(row, keys) and _only_titles_above(head, index):
            return index, True

    start = _first_full_row(head)
    if header:
        return start, True
    if guess and _probably_names(head[start], head[start + 1 :]):
        names = ", ".join(map(text, head[start].cells))
        log.warning(
            "%s: line %d (%.60r) is read as the header; pass --no-header if it is data.",
            name,
            head[start].line,
            names,
        )
        return start, True

    if not _follows_gap(head, start):
        start = 0  # Short rows that touch the data are data with cells missing.
    if guess and _may_be_names(head[start], head[start + 1 :]):
        line = head[start].line
        log.warning("%s: line %d is read as data; pass --header if it names columns.", name, line)
    return start, False


def _surely_names(row: Row, asked: set[str]) -> bool:
    keys = [name_key(cell) for cell in row.cells if text(cell)]
    if asked and len(asked.intersection(keys)) >= min(2, len(asked)):
        return True
    return sum(bool(_NUMBERED.fullmatch(key)) for key in keys) >= 2


def _probably_names(row: Row, below: list[Row]) -> bool:
    above_numbers = [cell for at, cell in enumerate(row.cells) if holds_numbers(below, at)]
    if any(map(is_wording, above_numbers)):
        return True
    if any(number(cell) is not None for cell in above_numbers):
        return False
    keys = [name_key(cell) for cell in row.cells if is_wording(cell)]
    known = sum(bool(_PLAIN.fullmatch(key) or _NUMBERED.fullmatch(key)) for key in keys)
    return known > len(keys) / 2 or any(re.fullmatch("id|pairid", key) for key in keys)


def _may_be_names(row: Row, below: list[Row]) -> bool:
    """Plain lists seldom have a header, so theirs must stand out by its capital."""
    if len(row.cells) > 1:
        return all(number(cell) is None for cell in row.cells)
    capitals = [text(other.cells[0])[:1].isupper() for other in (row, *below)]
    return capitals[0] and sum(capitals) <= len(capitals) / 2


def _follows_gap(head: list[Row], index: int) -> bool:
    return index > 0 and head[index].line > head[index - 1].line + 1


def _only_titles_above(head: list[Row], index: int) -> bool:
    return _follows_gap(head, index) or all(
        filled(row) < filled(head[index]) for row in head[:index]
    )


def _first_full_row(head: list[Row]) -> int:
    """Past titles of one cell, and past a block of short rows that an empty row sets off."""
    usual = median_low(map(filled, head[len(head) // 2 :]))
    full = next(index for index, row in enumerate(head) if filled(row) >= usual)
    if full < MOST_TITLE_ROWS and _follows_gap(head, full):
        return full
    return next(index for index, row in enumerate(head) if filled(row) >= min(2, usual))
