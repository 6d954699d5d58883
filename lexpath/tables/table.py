"""A table that has been read to its end: named columns of one width over numbered rows."""

import datetime
import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import IO, Any

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Contents, Row, is_wording, number, spelled, text
from lexpath.tables.formats import Content
from lexpath.tables.header import find_start
from lexpath.tables.names import Role, name_key, role_of
from lexpath.tables.spool import Spool

log = logging.getLogger(__name__)

_HEAD_ROWS = 200
ARROW_TYPES: dict[frozenset[type], str] = {
    frozenset({int}): "int64",
    frozenset({float}): "float64",
    frozenset({int, float}): "float64",
    frozenset({bool}): "bool",
    frozenset({datetime.datetime}): "timestamp[us]",
}


@dataclass(frozen=True)
class Layout:
    """What the user says about a file. Whatever is left out is found from its content.

    Args:
        columns: The columns to use, by name or by position from 1.
        header: Whether the first row names the columns.
        separator: One character, "tab", "space", or "none" for one item a line.
        encoding: That of text with no byte-order mark.
        sheet: The name of a workbook's sheet.
    """

    columns: Sequence[str] = ()
    header: bool | None = None
    separator: str | None = None
    encoding: str = "utf-8"
    sheet: str | None = None


@dataclass(frozen=True)
class Column:
    at: int
    name: str | None  # None if the table has no header
    role: Role | None
    held: Contents

    def __str__(self) -> str:
        if self.name:
            return f"{self.name[:40]!r}"
        return f"column {self.at + 1}" + "".join(f", {c[:30]!r}…" for c in self.held.cells[:1])


class Table:
    """Iterate for the rows. A bad one is refused when the table is made, before any work."""

    def __init__(
        self,
        name: str,
        content: Content,
        layout: Layout,
        scratch: IO[bytes],
        header_names: Collection[str] = (),
        most: limits.Limit | None = None,
    ) -> None:
        self.name, self.layout, self._content = name, layout, content
        names, rows = content.names, content.rows
        if names is None:
            rows = (row for row in rows if any(map(text, row.cells)))
        head = list(islice(rows, _HEAD_ROWS))
        if names is None:
            names, head = self._take_header(head, header_names)
        self.has_header = names is not None
        if names is None:
            widths = Counter(len(row.cells) for row in head)
            width = max(widths) if header_names else max(sorted(widths), key=widths.__getitem__)
            names = [f"column{at + 1}" for at in range(width)]
        limits.COLUMNS.check(len(names))
        self._width = len(names)
        self._beyond: set[int] = set()  # The places past that width at which a row has a cell.
        self._spool = Spool(self._admitted(head, rows, most), scratch)
        if self._beyond and not self.has_header:
            self._beyond.update(range(self._width, max(self._beyond)))
        self._added = sorted(self._beyond)
        self.names = names + ["" if self.has_header else f"column{at + 1}" for at in self._added]
        self.head = list(map(self._fit, head))

    def __iter__(self) -> Iterator[Row]:
        return map(self._fit, self._spool)

    def batches(self) -> Iterator[list[Row]]:
        return (list(map(self._fit, batch)) for batch in self._spool.batches())

    @property
    def count(self) -> int:
        return self._spool.count

    @cached_property
    def columns(self) -> list[Column]:
        sample = list(map(self._fit, self._spool.sample()))
        names = [text(name) if self.has_header else None for name in self.names]
        return [
            Column(at, name, role_of(name) if name else None, Contents(sample, at))
            for at, name in enumerate(names)
        ]

    def types(self) -> dict[int, Any]:
        """The Arrow type of each column whose cells are all numbers, truth values or times."""
        if self._content.types or self._content.separator is not None:
            return self._content.types
        kinds: dict[int, set[type]] = defaultdict(set)
        for row in self:
            for at, cell in enumerate(row.cells):
                if cell is not None:  # A long identifier would lose digits as a float.
                    kinds[at].add(str if type(cell) is int and abs(cell) > 2**53 else type(cell))
        found = {at: ARROW_TYPES.get(frozenset(kind)) for at, kind in kinds.items()}
        return {at: kind for at, kind in found.items() if kind}

    def check_texts(self, columns: Sequence[int]) -> None:
        """Refuse the table if a text in `columns` is too long."""
        for row in self:
            for at in columns:
                if len(spelled(row.cells[at])) > limits.TEXT_LENGTH.most:
                    raise limits.TEXT_LENGTH.passed_by(f"{self.name}, line {row.line}")

    def warn_of_unread(self, taken: Collection[int | None], advice: str) -> None:
        """Name the other columns that hold something, unless the user chose which to read."""
        others = [at for at in range(len(self.names)) if at not in taken]
        if others and not self.layout.columns:
            filled = sorted({at for row in self for at in others if text(row.cells[at])})
            if names := ", ".join(repr(self.names[at]) for at in filled):
                log.warning("%s: nothing was taken from %s. %s", self.name, names, advice)

    def error(self, line: int, cause: str) -> InputError:
        """The error with which to refuse a row."""
        return InputError(f"{self.name}, line {line}: {cause}")

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that the header has, in any case."""
        if not self.has_header:
            return None
        keys = [name_key(name) for name in self.names]
        for name in names:
            if name in self.names:
                return self.names.index(name)
            if name_key(name) and name_key(name) in keys:
                return keys.index(name_key(name))
        return None

    def chosen_columns(self) -> list[int]:
        """The columns that the user asked for. Beside a 0, numbers are pandas' names."""
        choices = list(map(str, self.layout.columns))
        places = {} if "0" in choices else {str(at + 1): at for at in range(len(self.names))}
        chosen = []
        for choice in choices:
            if (at := places.get(choice, self.find(choice))) is None:
                raise InputError(
                    f"{self.name} has no column {choice!r}. --columns takes positions from 1 to "
                    f"{len(self.names)}" + (f" or names: {self.names}." if self.has_header else ".")
                )
            chosen.append(at)
        return chosen

    def _take_header(
        self, head: list[Row], known: Collection[str]
    ) -> tuple[list[str] | None, list[Row]]:
        if not head:
            raise InputError(f"{self.name} is empty.")
        asked = [*known, *(name for name in map(str, self.layout.columns) if not name.isdecimal())]
        plain = self._content.separator == ""
        start, is_header = find_start(
            self.name, head, self.layout.header, asked, guess=not known, plain_lines=plain
        )
        if start:
            log.warning(
                "%s: the table starts at line %d; the lines above are titles.",
                self.name,
                head[start].line,
            )
        if not is_header:
            return None, head[start:]
        names, below = [spelled(cell) for cell in head[start].cells], head[start + 1 :]
        row_names = [text(row.cells[0]) for row in below if len(row.cells) == len(names) + 1]
        if below and row_names == [str(count + 1) for count in range(len(below))]:
            names.insert(0, "")  # R gives its rows' names no header.
        return names, below

    def _admitted(
        self, head: list[Row], rest: Iterable[Row], most: limits.Limit | None
    ) -> Iterator[Row]:
        usual = [row for row in head if len(row.cells) <= self._width]
        numeric = [at for at in range(self._width) if Contents(usual, at).are_numbers]
        for count, row in enumerate(chain(head, rest), 1):
            if most and count > most.most:
                raise most.passed_by(self.name)
            if len(row.cells) > self._width:
                limits.COLUMNS.check(len(row.cells))
                beyond = [at for at in range(self._width, len(row.cells)) if text(row.cells[at])]
                if beyond and self._may_be_cut(row, numeric):
                    raise self.error(
                        row.line,
                        f"it has {len(row.cells)} cells, but the table has {self._width}. Name "
                        "every column, quote cells that hold the separator, or pass --separator "
                        "(none, for a list).",
                    )
                self._beyond.update(beyond)
            yield row

    def _may_be_cut(self, row: Row, numeric: list[int]) -> bool:
        """Whether a wide row may come from a separator in a cell, and not from notes beside it."""
        separator, extra = self._content.separator, row.cells[self._width :]
        if separator is None:
            return False
        if any(is_wording(row.cells[at]) for at in numeric):
            return True
        if not text(extra[0]):
            return False
        if self._width - 1 in numeric:
            return separator in ", " and number(extra[0]) is not None
        if separator == "\t":
            return self.has_header and len(extra) == 1
        has_phrases = separator != "|" and any(" " in cell for cell in row.cells)
        return self.has_header or separator == " " or has_phrases

    def _fit(self, row: Row) -> Row:
        cells, width = row.cells, self._width
        if len(cells) == width and not self._added:
            return row
        added = [cells[at] if at < len(cells) else None for at in self._added]
        return Row(row.line, cells[:width] + [None] * (width - len(cells)) + added)
