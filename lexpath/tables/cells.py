"""Rows, and what a cell means as a text or as a number."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_NO_VALUE = re.compile(r"|-+|\?|n/?a|nan|null|none|[-+]?inf(inity)?|#[a-z/0]+[!?]?", re.IGNORECASE)


class Row(NamedTuple):
    """Cells as the file has them: strings from a text file, typed values from other formats."""

    line: int
    cells: list[Any]


def spelled(cell: Any) -> str:
    """The cell as a text file would hold it."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return str(cell)


def text(cell: Any) -> str:
    """The word or text in a cell. Only an empty cell is missing: "null" and "nan" are words."""
    return spelled(cell).strip()


def number(cell: Any) -> float | None:
    """The finite number in a cell, written with a decimal point or a decimal comma."""
    written = normalize("NFKC", text(cell))
    if not _NUMBER.fullmatch(written):
        return None
    value = float(written.replace(",", "."))
    return value if math.isfinite(value) else None


def is_wording(cell: Any) -> bool:
    """Whether the cell is neither a number nor one of the ways to say that a number is missing."""
    return number(cell) is None and not _NO_VALUE.fullmatch(text(cell))


def filled(row: Row) -> int:
    return sum(1 for cell in row.cells if text(cell))


def holds_numbers(rows: Sequence[Row], column: int) -> bool:
    """Whether a column has numbers, and at least as many of them as words."""
    cells = [row.cells[column] for row in rows if column < len(row.cells)]
    numbers = sum(number(cell) is not None for cell in cells)
    return numbers >= max(1, sum(map(is_wording, cells)))
