"""Write a table, whole or not at all, in the format that its name asks for."""

import csv
import datetime
import json
import math
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lexpath.atomic import replacing
from lexpath.errors import InputError
from lexpath.tables import limits
from lexpath.tables.cells import spelled

Rows = Iterable[Sequence[Any]]
Types = Mapping[int, Any]


def write_table(
    target: Path | None, names: Sequence[str], rows: Rows, types: Types | None = None
) -> None:
    """Stream `rows` to `target`, or as CSV to standard output. None is an empty cell.

    `types` gives Parquet the Arrow types of the columns that are not text.
    """
    write = _writer(target)
    with whole_output(target) as draft:
        write(draft, names, rows, types or {})


@contextmanager
def whole_output(target: Path | None) -> Iterator[Path]:
    """Yield a path to write. `target` or standard output gets it only if the block ends well."""
    try:
        if target is not None and (target.is_file() or not target.exists()):
            with replacing(target) as draft:
                yield draft
            return
        with TemporaryDirectory() as folder:
            draft = Path(folder, "output")
            yield draft
            _pour(draft, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"Cannot write {target or 'the output'}: {cause}.") from None


def _pour(draft: Path, target: Path | None) -> None:
    """Copy to standard output, or to a pipe or device, which a rename would destroy."""
    with draft.open("rb") as source:
        if target is None:
            shutil.copyfileobj(source, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            with target.open("wb") as sink:
                shutil.copyfileobj(source, sink)


def check_output(target: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work, an output that is one of the inputs or has nowhere to go."""
    if target is None:
        return
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(f"Cannot write {target}: name a file in a folder that exists.")
    for source in filter(None, inputs):
        if source.exists() and target.exists() and target.samefile(source):
            raise InputError(f"{target} is an input, and is never overwritten. Name another file.")


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with _2, _3 and so on after those that repeat."""
    found: dict[str, None] = {}
    for name in names:
        free, copy = name, 1
        while free in found:
            copy += 1
            free = f"{name}_{copy}"
        found[free] = None
    return list(found)


def _writer(target: Path | None) -> Callable[[Path, Sequence[str], Rows, Types], None]:
    suffix = target.suffix.lower() if target else ""
    if suffix not in _WRITERS:
        raise InputError(f"Cannot write {suffix} files. Use one of:{' '.join(_WRITERS)}.")
    return _WRITERS[suffix]


def _csv(path: Path, names: Sequence[str], rows: Rows, _: Types, separator: str = ",") -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        plain = csv.writer(file, delimiter=separator, lineterminator="\n")
        # Before Python 3.13, a carriage return is quoted only if it is in the line terminator.
        quoting = csv.writer(file, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
        for row in chain([names], rows):
            cells = list(map(spelled, row))
            (quoting if "\r" in "".join(cells) else plain).writerow(cells)


def _tsv(path: Path, names: Sequence[str], rows: Rows, types: Types) -> None:
    _csv(path, names, rows, types, "\t")


def _json_lines(path: Path, names: Sequence[str], rows: Rows, _: Types) -> None:
    keys = distinct(names)
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        for row in rows:
            cells = (None if _is_not_finite(cell) else cell for cell in row)
            file.write(encode(dict(zip(keys, cells, strict=True))) + "\n")


def _parquet(path: Path, names: Sequence[str], rows: Rows, types: Types) -> None:
    import pyarrow.parquet

    def column(at: int, cells: Sequence[Any]) -> Sequence[Any]:
        return cells if at in types else [cell if cell is None else spelled(cell) for cell in cells]

    schema = pyarrow.schema(
        (name, types.get(at, "string")) for at, name in enumerate(distinct(names))
    )
    remaining = iter(rows)
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        while batch := list(islice(remaining, 1 + 500_000 // len(names))):
            columns = [column(at, cells) for at, cells in enumerate(zip(*batch, strict=True))]
            writer.write_batch(pyarrow.record_batch(columns, schema=schema))


def _excel(path: Path, names: Sequence[str], rows: Rows, _: Types) -> None:
    import xlsxwriter

    limits.EXCEL_COLUMNS.check(len(names))
    with TemporaryDirectory() as scratch:
        options = {
            "constant_memory": True,
            "tmpdir": scratch,
            "remove_timezone": True,
            "default_date_format": "yyyy-mm-dd hh:mm:ss",
        }
        book = xlsxwriter.Workbook(path, options)
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for line, row in enumerate(chain([names], rows)):
            limits.EXCEL_ROWS.check(line + 1)
            for column, cell in enumerate(row):
                _excel_cell(sheet, line, column, cell)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _excel_cell(sheet: Any, line: int, column: int, cell: Any) -> None:
    if cell is None or cell == "" or _is_not_finite(cell):
        return
    fits_a_number = isinstance(cell, int) and abs(cell) < 10**15
    if fits_a_number or isinstance(cell, float | datetime.date):
        sheet.write(line, column, cell)
    else:
        limits.EXCEL_CELL.check(len(spelled(cell)))
        sheet.write_string(line, column, spelled(cell))  # Never a formula, link or number.


def _is_not_finite(cell: Any) -> bool:
    return isinstance(cell, float) and not math.isfinite(cell)


_WRITERS: dict[str, Callable[[Path, Sequence[str], Rows, Types], None]] = {
    "": _csv,
    ".csv": _csv,
    ".tsv": _tsv,
    ".txt": _tsv,
    ".xlsx": _excel,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
}
