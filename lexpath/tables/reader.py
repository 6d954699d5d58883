"""Open a file, standard input, a DataFrame or rows in memory as a table."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from lexpath.errors import InputError
from lexpath.tables import formats
from lexpath.tables.cells import Row
from lexpath.tables.delimited import delimited_rows
from lexpath.tables.formats import Content
from lexpath.tables.table import Layout, Table

Source = str | os.PathLike[str] | Iterable[Any]
"""A path, "-" for standard input, a DataFrame, or rows of cells."""

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*["{\[])')


@contextmanager
def open_table(
    source: Source,
    layout: Layout | None = None,
    *,
    is_list: bool = False,
    header_names: Collection[str] = (),
) -> Iterator[Table]:
    """Read `source`, whose content tells its format.

    `is_list` says that one column is enough, so a line of text need not be split.
    With `header_names`, a first row is a header only if it has such names.
    """
    layout = layout or Layout()
    if not isinstance(source, str | os.PathLike):
        yield _table_in_memory(source, layout)
        return
    name = "standard input" if source == "-" or source == Path("-") else os.fspath(source)
    with _seekable(Path(source)) as file:
        with _naming(name):
            content = _content(file, Path(source).suffix.lower(), layout, is_list)
        content = replace(content, rows=_named_rows(content.rows, name))
        yield Table(name, content, layout, header_names)


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    """The file itself, or a copy on disk of what comes through a pipe."""
    with ExitStack() as stack:
        try:
            is_stdin = path == Path("-")
            if is_stdin and (sys.stdin is None or sys.stdin.isatty()):
                raise InputError("Name a file, or pipe one to standard input.")
            file = sys.stdin.buffer if is_stdin else stack.enter_context(path.open("rb", 0))
            if is_stdin or not file.seekable():
                pipe, file = file, stack.enter_context(TemporaryFile())
                shutil.copyfileobj(pipe, file)
                file.flush()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        yield file


def _content(file: IO[bytes], suffix: str, layout: Layout, is_list: bool) -> Content:
    file.seek(0)
    start = file.read(64)
    if start.startswith(b"PAR1"):
        return formats.parquet(file)
    if start.startswith(b"PK\x03\x04"):
        return Content(formats.excel(file, layout.sheet, 1 if is_list else 2))
    if start.startswith(_OLD_EXCEL):
        raise InputError("this workbook is in the old .xls format, or locked. Save it as .xlsx.")
    if suffix in formats.JSON_SUFFIXES or _JSON_START.match(start):
        return formats.json_lines(file, layout.encoding)
    lines = formats.text_lines(file, layout.encoding)
    rows = delimited_rows(lines, layout.separator, named_csv=suffix == ".csv", is_list=is_list)
    return Content(rows)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    """Put the file's name before the errors of the parsers, which see only bytes."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def _named_rows(rows: Iterator[Row], name: str) -> Iterator[Row]:
    with _naming(name):
        yield from rows


def _table_in_memory(source: Any, layout: Layout) -> Table:
    names = None
    if hasattr(source, "itertuples"):
        names = [str(name) for name in source.columns]
        source = source.astype(object).where(source.notna(), None).itertuples(index=False)
    rows = (Row(line, list(cells)) for line, cells in enumerate(source, 1))
    return Table("the data", Content(rows, names), replace(layout, header=bool(layout.header)))
