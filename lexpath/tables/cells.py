"""Rows, and what a cell means as a text or as a number."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple
from unicodedata import normalize

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_NO_VALUE = re.compile(r"|[-\u2013\u2014]+|[?.]|n/?a|<na>|nan|null|none|#[a-z/0]+[!?]?", re.I)
_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
# Such as T-1001, a hash, a date and time, an address on the web, or a mailbox.
_CODE = re.compile(r"(?=\S*\d)\S+( \d+:[\d:.]+( ?[AP]M)?\S*)?|\w+://\S+|[\w.+-]+@\S+")
_PROSE_WORDS = 4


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


def well_formed(written: str) -> str:
    """With U+FFFD for half an emoji, which JSON can hold and no encoding can."""
    if written.isascii():
        return written
    return written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def text(cell: Any) -> str:
    """The word or text in a cell. Only an empty cell is missing: "null" and "nan" are words."""
    return well_formed(spelled(cell).strip())


def number(cell: Any) -> float | None:
    """The finite number in a cell, written with a decimal point or a decimal comma."""
    written = normalize("NFKC", text(cell)).replace("\u2212", "-")
    if not _NUMBER.fullmatch(written):
        return None
    value = float(written.replace(",", "."))
    return value if math.isfinite(value) else None


def rating(cell: Any) -> float | None:
    """A number, or 1 and 0 for yes and no."""
    return _TRUTH.get(text(cell).casefold(), number(text(cell).removesuffix("%")))


def is_wording(cell: Any) -> bool:
    """Whether the cell is neither a number nor one of the ways to say that a number is missing."""
    return number(cell) is None and not _NO_VALUE.fullmatch(text(cell))


def is_code(cell: Any) -> bool:
    return len(text(cell)) < 300 and bool(_CODE.fullmatch(text(cell)))


def filled(row: Row) -> int:
    return sum(1 for cell in row.cells if text(cell))


class Contents:
    """What one column of some rows holds."""

    def __init__(self, rows: Sequence[Row], at: int) -> None:
        self.cells = [cell for row in rows if at < len(row.cells) and (cell := text(row.cells[at]))]
        self.distinct = len(set(self.cells))
        self.numbers = [value for cell in self.cells if (value := number(cell)) is not None]

    def mostly(self, pattern: str) -> bool:
        matches = sum(bool(re.fullmatch(pattern, cell, re.S)) for cell in self.cells)
        return matches > 0.8 * len(self.cells)

    @property
    def are_numbers(self) -> bool:
        return len(self.numbers) >= max(1, sum(map(is_wording, self.cells)))

    @property
    def are_whole(self) -> bool:
        return self.are_numbers and not any(re.search(r"[.,]\d", cell) for cell in self.cells)

    @property
    def are_yes_or_no(self) -> bool:
        said = {cell.casefold() for cell in self.cells if is_wording(cell)}
        return bool(said) and said <= _TRUTH.keys()

    @property
    def are_codes(self) -> bool:
        return sum(map(is_code, self.cells)) > 0.8 * len(self.cells)

    @property
    def are_serials(self) -> bool:
        """Codes that are long or differ only in their digits, as mp3, k9 and h2o do not."""
        stems = {re.sub(r"\d", "", cell) for cell in self.cells}
        are_alike = len(stems) <= len(self.cells) / 2 or self.mostly(r".{8,}")
        return self.are_codes and len(self.cells) > 2 and are_alike

    @property
    def are_prose(self) -> bool:
        long = sum(len(cell.split(maxsplit=_PROSE_WORDS)) >= _PROSE_WORDS for cell in self.cells)
        return long >= max(1, len(self.cells) / 2)
