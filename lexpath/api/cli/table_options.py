"""The options of every command that reads or writes a table."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from lexpath.tables import Layout

Output = Annotated[
    Path | None,
    Option("--output", "-o", help="Write a .csv, .tsv, .xlsx, .jsonl or .parquet file."),
]
ExactCells = Annotated[
    bool,
    Option("--exact-cells", help="In CSV and TSV, put no apostrophe before a formula."),
]
_reading = partial(Option, rich_help_panel="Reading files")


def _layout(
    columns: Annotated[
        str | None,
        _reading(
            metavar="NAMES",
            help="The columns to use, by name or position from 1, such as word1,word2 or 2,3. "
            "For two lists, one for both or one for each.",
        ),
    ] = None,
    header: Annotated[
        bool | None,
        _reading("--header/--no-header", help="Whether the first row names the columns."),
    ] = None,
    separator: Annotated[
        str | None, _reading(help="One character, tab, space, or none for one item a line.")
    ] = None,
    encoding: Annotated[str, _reading(help="For text with no byte-order mark.")] = "utf-8",
    sheet: Annotated[
        list[str] | None,
        _reading(metavar="NAME", help="The sheet of a workbook. For two lists, one for each."),
    ] = None,
) -> Layout:
    chosen = [column.strip() for column in columns.split(",")] if columns else []
    return Layout(chosen, header, separator, encoding, ",".join(sheet) if sheet else None)


def reads_tables(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options for reading files, which it receives as `layout`."""
    options = inspect.signature(_layout).parameters

    @wraps(command)
    def with_options(**given: Any) -> None:
        layout = _layout(**{name: given.pop(name) for name in options})
        command(**given, layout=layout)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "layout"]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *options.values())]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {p.name: p.annotation for p in parameters}
    return with_options
