"""Raw rows from each file format."""

import json
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import IO, Any

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row, filled
from lexpath.tables.delimited import Line

log = logging.getLogger(__name__)

JSON_SUFFIXES = frozenset([".json", ".jsonl", ".ndjson"])


@dataclass
class Content:
    rows: Iterator[Row]
    names: list[str] | None = None  # Only where the format itself names its columns.
    types: dict[int, Any] = field(default_factory=dict)  # Arrow types, by column.


def text_lines(file: IO[bytes], encoding: str) -> Iterator[Line]:
    """Numbered lines from the file's start. A byte-order mark overrules `encoding`."""
    import webencodings

    file.seek(0)
    try:
        _, found = webencodings.decode(file.read(3), encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding!r} is not a known encoding.") from None
    file.seek(0)
    # The wrapper gets a handle of its own, since it closes what it wraps.
    with open(file.fileno(), encoding=found.codec_info.name, newline="", closefd=False) as decoded:
        decoded.seek(0)
        lines = iter(partial(decoded.readline, limits.LINE_LENGTH.most + 1), "")
        try:
            for number, line in enumerate(lines, 1):
                if len(line) > limits.LINE_LENGTH.most:
                    raise limits.LINE_LENGTH.passed_by(f"line {number}")
                yield number, line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(
                f"this is not {found.name} text. If it is text, name its encoding, such as "
                "--encoding windows-1252."
            ) from None


def json_lines(file: IO[bytes], encoding: str) -> Content:
    """One object or one list a line. A first pass finds the keys, as any line may add one."""
    keys: dict[str, None] = {}
    kinds = set()
    for _, record in _json_records(file, encoding):
        kinds.add(type(record))
        if isinstance(record, dict):
            keys.update(dict.fromkeys(record))
            limits.COLUMNS.check(len(keys))
    if len(kinds) > 1:
        raise InputError("some lines are JSON objects and some are lists; use one kind.")
    records = _json_records(file, encoding)
    if not keys:
        return Content(Row(line, list(record)) for line, record in records)
    return Content((Row(line, list(map(record.get, keys))) for line, record in records), list(keys))


def _json_records(file: IO[bytes], encoding: str) -> Iterator[tuple[int, Any]]:
    for number, line in text_lines(file, encoding):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            raise InputError(f"line {number}: expected one JSON object a line ({cause}).") from None
        is_flat_list = isinstance(record, list) and not any(
            isinstance(cell, dict | list) for cell in record
        )
        if not (isinstance(record, dict) or is_flat_list):
            raise InputError(f"line {number}: expected one JSON object, or one flat list, a line.")
        yield number, record


@contextmanager
def _parsing(kind: str) -> Iterator[None]:
    """The libraries for binary formats raise nearly anything on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"this is not a readable {kind} file ({error}).") from None


def parquet(file: IO[bytes]) -> Content:
    import pyarrow.parquet

    with _parsing("Parquet"):
        source = pyarrow.parquet.ParquetFile(file)
        schema = source.schema_arrow

    def records() -> Iterator[tuple[Any, ...]]:
        with _parsing("Parquet"):
            for batch in source.iter_batches(10_000):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    rows = (Row(line, list(cells)) for line, cells in enumerate(records(), 1))
    return Content(rows, schema.names, dict(enumerate(schema.types)))


def excel(file: IO[bytes], sheet: str | None, least_width: int) -> Iterator[Row]:
    import openpyxl

    with _parsing("Excel (.xlsx)"):
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = {each.title: each for each in book.worksheets}
        if sheet is None:
            sheet = max(sheets, key=lambda title: _looks_like_data(sheets[title], least_width))
            if len(sheets) > 1:
                log.warning("Reading the sheet %r; --sheet picks another.", sheet)
        if sheet not in sheets:
            raise InputError(f"there is no sheet {sheet!r}; --sheet takes one of {list(sheets)}.")
        yield from _sheet_rows(sheets[sheet])


def _looks_like_data(sheet: Any, least_width: int) -> int:
    """Full rows near the top, counted up to a few so that the first real table wins."""
    return min(4, sum(filled(row) >= least_width for row in islice(_sheet_rows(sheet), 30)))


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = list(values)
        while cells and cells[-1] is None:
            cells.pop()
        yield Row(line, cells)
