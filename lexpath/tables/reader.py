"""Open a file, standard input, a DataFrame or rows in memory as a table."""

import os
import re
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row, spelled
from lexpath.tables.delimited import delimited_table
from lexpath.tables.formats import JSON_SUFFIXES, Content, parquet, parsing, text_lines
from lexpath.tables.json_tables import json_table
from lexpath.tables.table import Layout, Table
from lexpath.tables.workbooks import open_workbook

Source = str | os.PathLike[str] | Iterable[Any]
"""A path, "-" for standard input, a DataFrame, or rows of cells."""

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd")
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*(["{]|\[\s*["\d\[]))')


class Unpacked(NamedTuple):
    """A user's file, which can be read again and again. `open_table` takes one too."""

    name: str
    file: IO[bytes]
    suffix: str  # of what was packed in it, if anything was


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
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(unpacked(source))
        if isinstance(source, Unpacked):
            name = source.name
            with naming(name):
                content = _content(source.file, source.suffix, layout, is_list)
            content = replace(content, rows=_named_rows(content.rows, name))
        else:
            name, content = "the data", _in_memory(source)
            layout = replace(layout, header=bool(layout.header))
        scratch, most = stack.enter_context(TemporaryFile()), limits.LIST_ITEMS if is_list else None
        yield Table(name, content, layout, scratch, header_names, most)


def filled_sheets(path: Path) -> list[str]:
    """The visible sheets that hold something, in their order. Only a workbook has any."""
    if not path.is_file():
        return []
    with unpacked(path) as (name, file, _), naming(name):
        if not _start(file).startswith((_ZIP, _OLD_EXCEL)):
            return []
        book = open_workbook(file)
        return [each for each in book.titles if each in book.visible and book.full_rows(each, 1)]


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


@contextmanager
def unpacked(source: str | os.PathLike[str]) -> Iterator[Unpacked]:
    """What a compressed file, or a zip of one file, holds; or else the file."""
    path = Path(source)
    name = "standard input" if path == Path("-") else os.fspath(source)
    with _seekable(path) as file, TemporaryFile() as copy:
        with naming(name), parsing("Excel, OpenDocument or compressed"):
            packed, inner = _packed(file, path)
            while packed and (block := packed.read(2**20)):
                copy.write(block)
                if copy.tell() > limits.UNPACKED_BYTES.most:
                    raise limits.UNPACKED_BYTES.passed_by("it")
            copy.flush()
        yield Unpacked(name, copy if packed else file, Path(inner).suffix.lower())


def _packed(file: IO[bytes], path: Path) -> tuple[IO[bytes] | None, str]:
    start = _start(file)
    if _COMPRESSED.match(start):
        from xopen import xopen

        return xopen(file, "rb", threads=0), path.stem
    names = ZipFile(file).namelist() if start.startswith(_ZIP) else []
    names = [name for name in names if not re.search("^__MACOSX|/$", name)]
    return (ZipFile(file).open(names[0]), names[0]) if len(names) == 1 else (None, path.name)


def _start(file: IO[bytes]) -> bytes:
    file.seek(0)
    start = file.read(64)
    file.seek(0)
    return start


def _content(file: IO[bytes], suffix: str, layout: Layout, is_list: bool) -> Content:
    start = _start(file)
    if start.startswith(b"PAR1"):
        return parquet(file)
    if start.startswith((_ZIP, _OLD_EXCEL)):
        book = open_workbook(file)
        return Content(book.rows(book.chosen(layout.sheet, 1 if is_list else 2)))
    if suffix in JSON_SUFFIXES or (_JSON_START.match(start) and not layout.separator):
        return json_table(file, layout.encoding, suffix, is_list)
    read = partial(text_lines, file, layout.encoding)
    return delimited_table(read, layout.separator, named_csv=suffix == ".csv", is_list=is_list)


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before the errors of the parsers, which see only bytes."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None


def _named_rows(rows: Iterator[Row], name: str) -> Iterator[Row]:
    with naming(name):
        yield from rows


def _in_memory(source: Any) -> Content:
    if isinstance(source, Mapping):
        raise InputError("A dict is no table. Pass rows, or pandas.DataFrame(the_dict).")
    names = None
    if hasattr(source, "itertuples"):
        names = [str(name) for name in source.columns]
        source = source.astype(object).where(source.notna(), None).itertuples(index=False)
    return Content((Row(line, _plain(line, row)) for line, row in enumerate(source, 1)), names)


def _plain(line: int, row: Any) -> list[Any]:
    if isinstance(row, str | Mapping) or not isinstance(row, Iterable):
        raise InputError(f"Row {line} must be a list or tuple of cells, not {row!r:.60}.")
    return [cell if isinstance(cell, int | float | None) else spelled(cell) for cell in row]
