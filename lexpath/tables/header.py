"""Where a table starts, and whether its first row names the columns. Every guess is logged."""

import logging
import re
from collections.abc import Collection
from statistics import median_low

from lexpath.tables.cells import Contents, Row, filled, is_code, is_wording, number, rating, text
from lexpath.tables.names import Role, name_key, role_of

log = logging.getLogger(__name__)

_NUMBERED = re.compile(
    rf"({Role.ITEM.value}|option|choice|column)(\d+|[ab])|([wstvxq]|col)\d+|lexpath\w+"
)
# Any word may be the first of a list, so few are taken for its name, and fewer in plain lines.
_NAME_OF_LINES = re.compile("words?|texts?|terms|queries|questions|candidates|sentences|categories")
_NAME_OF_COLUMN = re.compile(
    f"{Role.ITEM.value}|category|categories|(label|name|title|intent|description)s?"
)
_MOST_TITLE_ROWS = 20


def find_start(
    name: str,
    head: list[Row],
    header: bool | None,
    asked: Collection[str],
    *,
    guess: bool,
    plain_lines: bool,
) -> tuple[int, bool]:
    """The index of the table's first row in `head`, and whether that row is a header.

    A row with the `asked` names is the header. Other signs count only if `guess`.
    """
    if header is False:
        return 0, False
    keys = {name_key(name) for name in asked}
    for index, row in enumerate(head[:_MOST_TITLE_ROWS]):
        if _only_titles_above(head, index) and _surely_names(row, head[index + 1 :], keys):
            return index, True

    start = _first_full_row(head)
    if header:
        return start, True
    if guess and _probably_names(head[start], head[start + 1 :], plain_lines):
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


def _surely_names(row: Row, below: list[Row], asked: set[str]) -> bool:
    keys = {at: name_key(cell) for at, cell in enumerate(row.cells) if text(cell)}
    if asked and len(asked.intersection(keys.values())) >= min(2, len(asked)):
        return True
    if list(keys.values()) == list(map(str, range(len(keys)))):  # as pandas names columns
        return not all(Contents(below, at).are_numbers for at in keys)
    numbered = [at for at, key in keys.items() if _NUMBERED.fullmatch(key)]
    return sum(not Contents(below, at).mostly(r"[A-Za-z]+\d+") for at in numbered) >= 2


def _probably_names(row: Row, below: list[Row], plain_lines: bool) -> bool:
    columns = [(text(cell), Contents(below, at)) for at, cell in enumerate(row.cells) if text(cell)]
    if len(columns) == 1:
        return _names_a_list(*columns[0], plain_lines)
    above_numbers = [cell for cell, held in columns if held.are_numbers]
    if any(is_wording(cell) and not cell[0].isdigit() for cell in above_numbers):
        return True
    if any(cell[0].isdigit() or number(cell) is not None for cell in above_numbers):
        return False
    columns = [(cell, held) for cell, held in columns if is_wording(cell)]
    if not columns or any(len(cell.split()) > 4 or cell[-1] in ".!" for cell, _ in columns):
        return False
    keys = [name_key(cell) for cell, _ in columns]
    if re.search(r"^a b\b|^q a\b|\ba b c\b|^x y\b|\bid\b", " ".join(keys)):
        return True
    # A known name is one sign, and so is a cell that is unlike those below it.
    known = [role_of(cell) for cell, held in columns if _is_known(cell) and cell not in held.cells]
    unlike = [_stands_out(cell, held) for cell, held in columns]
    if (known and any(unlike)) or (all(unlike) and len(below) >= 5):
        return True
    are_names = all(re.fullmatch(r"\w+", cell) and cell not in held.cells for cell, held in columns)
    if are_names and len(below) > 1 and any(h.are_prose and _stands_out(c, h) for c, h in columns):
        return True
    are_plain_words = {Role.GROUP, Role.CIRCUMSTANCE} >= set(known) and "_" not in columns[0][0]
    return len(known) > len(columns) / 2 and not are_plain_words


def _names_a_list(cell: str, below: Contents, plain_lines: bool) -> bool:
    names_texts = _is_known(cell) and role_of(cell) in (Role.ITEM, Role.DESCRIPTION, Role.OTHER)
    if names_texts and _stands_out(cell, below):
        return True
    if sum(map(_is_known, below.cells)) > len(below.cells) / 2:
        return False
    names = _NAME_OF_LINES if plain_lines else _NAME_OF_COLUMN
    return bool(names.fullmatch(name_key(cell))) or ("_" in cell and _is_known(cell))


def _is_known(cell: str) -> bool:
    """A name of several words counts only if it is written as names are, such as ticket_id."""
    words = re.sub(r"\s+(\d+|[AB])$", "", cell).split()
    is_name = len(words) == 1 or (len(words) == 2 and role_of(cell) is Role.IDENTIFIER)
    return is_name and role_of(cell) is not None and name_key(cell) not in ("no", "n")


def _stands_out(cell: str, below: Contents) -> bool:
    """A name is short above sentences, a word above codes, and absent from labels that repeat."""
    if below.are_prose:
        return len(cell.split()) <= 2 and all(len(other.split()) > 2 for other in below.cells[:20])
    if below.are_codes:
        return not is_code(cell)
    if below.are_yes_or_no:
        return rating(cell) is None
    return 0 < below.distinct <= len(below.cells) / 2 and cell not in below.cells


def _may_be_names(row: Row, below: list[Row]) -> bool:
    """Plain lists seldom have a header, so theirs must stand out by its name or its capital."""
    if len(row.cells) > 1:
        return all(number(cell) is None for cell in row.cells)
    capitals = [text(other.cells[0])[:1].isupper() for other in (row, *below)]
    return _is_known(text(row.cells[0])) or (capitals[0] and sum(capitals) <= len(capitals) / 2)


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
    if full < _MOST_TITLE_ROWS and _follows_gap(head, full):
        return full
    return next(index for index, row in enumerate(head) if filled(row) >= min(2, usual))
