"""Lists of words or texts, with whatever other columns their files have."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row
from lexpath.tables.columns import item_reader, list_column
from lexpath.tables.reader import Source, filled_sheets, open_table
from lexpath.tables.table import Layout

log = logging.getLogger(__name__)


class Cells(NamedTuple):
    """One column."""

    name: str
    cells: Sequence[Any]
    type: Any  # Arrow's, or None for text


class Listing(NamedTuple):
    items: list[str]
    column: int  # where the items are among `names`
    names: list[str]
    rows: list[Row]
    types: dict[int, Any]

    def others(self) -> list[Cells]:
        """The columns beside the items."""
        return [
            Cells(name, [row.cells[at] for row in self.rows], self.types.get(at))
            for at, name in enumerate(self.names)
            if at != self.column
        ]


def read_list(source: Source, layout: Layout | None = None) -> Listing:
    with open_table(source, layout, is_list=True) as table:
        if not table.count:
            raise InputError(f"{table.name} has only a header. Pass --no-header if that is data.")
        limits.TABLE_CELLS.check(table.count * len(table.names))
        column = list_column(table)
        table.check_texts([column])
        item, rows = item_reader(table, [column]), list(table)
        items = [item(row.cells[column]) for row in rows]
        if not any(items):
            raise InputError(f"{table.name}: {table.columns[column]} is empty. Pass --columns.")
        return Listing(items, column, table.names, rows, table.types())


def read_lists(first: Path, second: Path, layout: Layout) -> tuple[Listing, Listing]:
    """`layout` may name one column and one sheet for both lists, or one for each."""
    if len(layout.columns) > 2:
        raise InputError("--columns takes one column for each list.")
    sheets = sheets_of(first, second, layout)
    one, other = (
        replace(layout, columns=[name for name in columns if name], sheet=sheet or None)
        for columns, sheet in ((layout.columns[:1], sheets[0]), (layout.columns[-1:], sheets[-1]))
    )
    return read_list(first, one), read_list(second, other)


def sheets_of(first: Path, second: Path, layout: Layout) -> list[str]:
    if layout.sheet:
        is_one = "," not in layout.sheet or layout.sheet in filled_sheets(first)
        return [layout.sheet] if is_one else [name.strip() for name in layout.sheet.split(",", 1)]
    sheets = filled_sheets(first) if first.resolve() == second.resolve() else []
    if len(sheets) > 2:
        raise InputError(f"{first} has the sheets {sheets}. Name two, as --sheet ONE,OTHER.")
    if len(sheets) < 2:
        return [""]
    log.warning("Reading the sheets %r and %r, in that order; --sheet picks others.", *sheets)
    return sheets
