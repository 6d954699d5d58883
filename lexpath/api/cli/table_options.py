"""The options of every command that reads or writes a table."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from lexpath.errors import InputError
from lexpath.tables import Layout

_PANEL = "Reading files"

Columns = Annotated[
    str | None,
    Option(
        "--columns",
        help="The columns to use, by name or position from 1, such as word1,word2 or 2,3.",
        rich_help_panel=_PANEL,
    ),
]
ListColumns = Annotated[
    str | None,
    Option(
        "--columns",
        help="The column of both lists, or of each, by name or position: question, or 2,1.",
        rich_help_panel=_PANEL,
    ),
]
Header = Annotated[
    bool | None,
    Option(
        "--header/--no-header",
        help="Whether the first row names the columns.",
        rich_help_panel=_PANEL,
    ),
]
Separator = Annotated[
    str | None,
    Option(
        "--separator",
        help="One character, tab, space, or none for one item a line.",
        rich_help_panel=_PANEL,
    ),
]
Encoding = Annotated[
    str,
    Option("--encoding", help="For text with no byte-order mark.", rich_help_panel=_PANEL),
]
Sheet = Annotated[
    str | None, Option("--sheet", help="The sheet of a workbook.", rich_help_panel=_PANEL)
]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="Write a .csv, .tsv, .xlsx, .jsonl or .parquet file."),
]


def layout_of(
    columns: str | None,
    header: bool | None,
    separator: str | None,
    encoding: str,
    sheet: str | None,
) -> Layout:
    chosen = [column.strip() for column in columns.split(",")] if columns else []
    return Layout(chosen, header, separator, encoding, sheet)


def list_layouts(
    columns: str | None,
    header: bool | None,
    separator: str | None,
    encoding: str,
    sheet: str | None,
) -> tuple[Layout, Layout]:
    """For two lists: the first takes the first of `columns`, and the second the last."""
    both = layout_of(columns, header, separator, encoding, sheet)
    if len(both.columns) > 2:
        raise InputError("--columns takes one column for each list.")
    return replace(both, columns=both.columns[:1]), replace(both, columns=both.columns[-1:])
