"""A list of words or texts, with whatever other columns its file has."""

from typing import Any, NamedTuple

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row
from lexpath.tables.columns import item_reader, list_column
from lexpath.tables.reader import Source, open_table
from lexpath.tables.table import Layout


class Listing(NamedTuple):
    items: list[str]
    column: int  # where the items are among `names`
    names: list[str]
    rows: list[Row]
    types: dict[int, Any]


def read_list(source: Source, layout: Layout | None = None) -> Listing:
    with open_table(source, layout, is_list=True) as table:
        column = list_column(table)
        rows = list(table.checked([column], limits.LIST_ITEMS))
        if not rows:
            raise InputError(f"{table.name} has only a header. Pass --no-header if that is data.")
    item = item_reader(table, [column])
    items = [item(row.cells[column]) for row in rows]
    return Listing(items, column, table.names, rows, table.types)
