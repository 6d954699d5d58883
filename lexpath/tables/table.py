"""A table being read: named columns of one width over a stream of numbered rows."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from lexpath import limits
from lexpath.errors import InputError
from lexpath.limits import TEXT_LENGTH, Limit
from lexpath.tables.cells import Row, spelled, text
from lexpath.tables.formats import Content
from lexpath.tables.header import find_start, name_key

log = logging.getLogger(__name__)

HEAD_ROWS = 200


@dataclass(frozen=True)
class Layout:
    """What the user says about a file. Whatever is left out is found from its content."""

    columns: Sequence[str] = ()  # Names, or positions from 1.
    header: bool | None = None
    separator: str | None = None
    encoding: str = "utf-8"
    sheet: str | None = None


class Table:
    """Iterate once for the rows. `head` holds the first of them, to judge the columns by."""

    def __init__(
        self,
        name: str,
        content: Content,
        layout: Layout,
        header_names: Collection[str] = (),
    ) -> None:
        self.name = name
        self.layout = layout
        self.types = content.types
        names, rows = content.names, content.rows
        if names is None:
            rows = (row for row in rows if any(map(text, row.cells)))
        head = list(islice(rows, HEAD_ROWS))
        if names is None:
            names, head = self._take_header(head, header_names)
        self.has_header = names is not None
        if names is None:
            names = [f"column{at + 1}" for at in range(max(len(row.cells) for row in head))]
        limits.COLUMNS.check(len(names))
        self.names = names
        self.head = [self._fit(row) for row in head]
        self._rest = rows

    def __iter__(self) -> Iterator[Row]:
        return chain(self.head, map(self._fit, self._rest))

    def checked(self, columns: Sequence[int], most: Limit | None = None) -> Iterator[Row]:
        """The rows, unless they are more than `most`, or a text in `columns` is too long."""
        for count, row in enumerate(self, 1):
            if most and count > most.most:
                raise most.passed_by(self.name)
            for at in columns:
                if len(spelled(row.cells[at])) > TEXT_LENGTH.most:
                    raise TEXT_LENGTH.passed_by(f"{self.name}, line {row.line}")
            yield row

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
        """The columns that the user asked for."""
        return [self._chosen(choice) for choice in self.layout.columns]

    def _chosen(self, choice: str) -> int:
        positions = {str(at + 1): at for at in range(len(self.names))}
        found = positions.get(choice, self.find(choice))
        if found is None:
            raise InputError(
                f"{self.name} has no column {choice!r}. --columns takes positions from 1 to "
                f"{len(self.names)}" + (f" or names: {self.names}." if self.has_header else ".")
            )
        return found

    def _take_header(
        self, head: list[Row], known: Collection[str]
    ) -> tuple[list[str] | None, list[Row]]:
        if not head:
            raise InputError(f"{self.name} is empty.")
        asked = [*known, *(name for name in self.layout.columns if not name.isdecimal())]
        start, is_header = find_start(self.name, head, self.layout.header, asked, guess=not known)
        if start:
            log.warning(
                "%s: the table starts at line %d; the lines above are titles.",
                self.name,
                head[start].line,
            )
        if not is_header:
            return None, head[start:]
        return [spelled(cell) for cell in head[start].cells], head[start + 1 :]

    def _fit(self, row: Row) -> Row:
        width = len(self.names)
        if len(row.cells) == width:
            return row
        if any(map(text, row.cells[width:])):
            raise self.error(
                row.line,
                f"it has {len(row.cells)} cells, but the table has {width}. Name every column, "
                "quote cells that hold the separator, or pass --separator (none, for a list).",
            )
        return Row(row.line, row.cells[:width] + [None] * (width - len(row.cells)))
