"""Write a table, whole or not at all, in the format that its name asks for."""

from __future__ import annotations

import csv
import datetime
import io
import json
import logging
import math
import re
import shutil
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, Any

from lexpath import limits
from lexpath.errors import InputError
from lexpath.runtime.terminal import printable
from lexpath.storage.atomic import replacing
from lexpath.tables.cells import spelled, well_formed

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)

Rows = Iterable[Sequence[Any]]
Types = Mapping[int, Any]
Writer = Callable[[IO[bytes], Sequence[str], Rows, Types], None]

_SEPARATORS = {"": ",", ".csv": ",", ".tsv": "\t", ".txt": "\t"}
# What a spreadsheet would compute or call. It shows -5, -ing, "- a point" and @name as they are.
_FORMULA = re.compile(
    r"""\s*(?: [=\uff1d]\s*\S
        | [-+](?![\d.,]+(?:e[-+]?\d+)?%?\s*$)(?=.*\w)
          .*?(?: [(|=&*/^+<>\[] | !\S | \d\s*- | \b[a-z]{1,3}\$?\d+\b )
        | @(?: [\w.]*(?:\s*\(|[-+*=&^]\S*\d) | .*(?:\w\(|\|) )
    )""",
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def write_table(
    target: Path | None,
    names: Sequence[str],
    rows: Rows,
    types: Types | None = None,
    *,
    exact_cells: bool = False,
) -> None:
    """Stream `rows` to `target`, or as CSV to standard output. None is an empty cell.

    `types` gives Parquet the Arrow types of the columns that are not text.
    """
    suffix = _suffix(target)
    with whole_output(target) as file:
        if suffix in _SEPARATORS:
            write_csv(file, chain([names], rows), _SEPARATORS[suffix], exact_cells=exact_cells)
        else:
            _WRITERS[suffix](file, names, rows, types or {})


def write_csv(file: IO[bytes], rows: Rows, separator: str = ",", *, exact_cells: bool) -> None:
    """Unless `exact_cells`, an apostrophe goes before each cell that would run as a formula."""
    formulas = 0

    def harmless(cell: Any) -> str:
        nonlocal formulas
        if isinstance(cell, str) and _FORMULA.match(cell):
            formulas += 1
            return f"'{cell}"
        return spelled(cell)

    # The csv module quotes a carriage return only if it is in the line terminator.
    sink = SimpleNamespace(write=lambda line: file.write(_line(line.removesuffix("\r\n"))))
    written = spelled if exact_cells else harmless
    csv.writer(sink, delimiter=separator).writerows(map(written, row) for row in rows)
    _warn_of(formulas)


def write_frame(path: Path, frame: pd.DataFrame, *, exact_cells: bool) -> None:
    """As `write_csv`, for millions of rows that are in memory. Every text is in quotes."""
    import pyarrow.csv

    frame, formulas = frame.replace("", None), 0
    guarded: list[str] = [] if exact_cells else frame.select_dtypes("str").columns.tolist()
    for name in guarded:
        marked = frame[name][frame[name].str.match(r"\W")]
        found = marked[marked.map(_FORMULA.match).notna()]
        frame.loc[found.index, name] = "'" + found
        formulas += len(found)
    with path.open("wb") as file:
        write_csv(file, [list(frame)], exact_cells=exact_cells)
        rows = pyarrow.Table.from_pandas(frame, preserve_index=False)
        pyarrow.csv.write_csv(rows, file, pyarrow.csv.WriteOptions(include_header=False))
    _warn_of(formulas)


def _warn_of(formulas: int) -> None:
    if formulas:
        log.warning(
            "Cells that a spreadsheet would run as formulas, now behind an apostrophe: %s. "
            "--exact-cells leaves them as they are.",
            f"{formulas:,}",
        )


@contextmanager
def whole_output(target: Path | None) -> Iterator[IO[bytes]]:
    """Yield a file to write. `target` or standard output gets it only if the block ends well.

    A pipe gets it as it comes, so that its reader need not wait and may stop early.
    """
    try:
        with ExitStack() as stack:
            if target is not None and (target.is_file() or not target.exists()):
                yield stack.enter_context(stack.enter_context(replacing(target)).open("wb"))
                return
            sink = stack.enter_context(target.open("wb")) if target else sys.stdout.buffer
            if sink.seekable() or sink.isatty():
                yield (draft := stack.enter_context(TemporaryFile()))
                draft.seek(0)
                if sink.isatty():
                    sink.writelines(printable(x.decode(errors="replace")).encode() for x in draft)
                else:
                    shutil.copyfileobj(draft, sink)
            else:
                yield sink
            sink.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = error.strerror or error
        raise InputError(f"Cannot write {target or 'the output'}: {cause}.") from None


def check_output(target: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse, before any work, an output that is one of the inputs or has nowhere to go."""
    if target is None:
        return
    if target.is_dir() or not target.parent.is_dir():
        raise InputError(f"Cannot write {target}: name a file in a folder that exists.")
    for source in filter(None, inputs):
        if source.exists() and target.exists() and target.samefile(source):
            raise InputError(f"{target} is an input, and is never overwritten. Name another file.")


def check_table(target: Path | None, rows: int = 0, columns: int = 0) -> None:
    """Refuse, before any work, a format that is unknown or cannot hold a table of this size."""
    if _suffix(target) == ".xlsx":
        limits.EXCEL_ROWS.check(rows + 1)
        limits.EXCEL_COLUMNS.check(columns)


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


def extended(names: Sequence[str], added: Iterable[str]) -> list[str]:
    """A user's column names as they are, then ours, which take none of theirs."""
    theirs = set(names)
    return [*names, *distinct([*theirs, *added])[len(theirs) :]]


def _suffix(target: Path | None) -> str:
    suffix, known = target.suffix.lower() if target else "", [*_SEPARATORS, *_WRITERS]
    if suffix not in known:
        raise InputError(f"Cannot write {suffix} files. Use one of:{' '.join(known)}.")
    return suffix


def _json_lines(file: IO[bytes], names: Sequence[str], rows: Rows, _: Types) -> None:
    keys = distinct(names)
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for row in rows:
        cells = (None if _is_not_finite(cell) else cell for cell in row)
        file.write(_line(encode(dict(zip(keys, cells, strict=True)))))


def _line(content: str) -> bytes:
    return content.encode(errors="backslashreplace") + b"\n"


def _parquet(file: IO[bytes], names: Sequence[str], rows: Rows, types: Types) -> None:
    import pyarrow.parquet

    def column(at: int, cells: Sequence[Any]) -> Sequence[Any]:
        if types.get(at, "string") != "string":
            return cells
        return [cell if cell is None else well_formed(spelled(cell)) for cell in cells]

    schema = pyarrow.schema(
        (name, types.get(at, "string")) for at, name in enumerate(distinct(map(well_formed, names)))
    )
    remaining = iter(rows)
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        while batch := list(islice(remaining, 1 + 500_000 // len(names))):
            columns = [column(at, cells) for at, cells in enumerate(zip(*batch, strict=True))]
            writer.write_batch(pyarrow.record_batch(columns, schema=schema))


def _excel(file: IO[bytes], names: Sequence[str], rows: Rows, _: Types) -> None:
    import xlsxwriter

    limits.EXCEL_COLUMNS.check(len(names))
    with TemporaryDirectory() as scratch:
        options = {
            "constant_memory": True,
            "tmpdir": scratch,
            "remove_timezone": True,
            "default_date_format": "yyyy-mm-dd hh:mm:ss",
        }
        # Packed in memory, since an archive that fails on disk complains again when it is freed.
        book = xlsxwriter.Workbook(packed := io.BytesIO(), options)
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for line, row in enumerate(chain([names], rows)):
            limits.EXCEL_ROWS.check(line + 1)
            for column, cell in enumerate(row):
                _excel_cell(sheet, line, column, cell)
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            traceback.clear_frames(error.args[0].__traceback__)  # Frees it while `packed` is open.
            raise error.args[0] from None
    file.write(packed.getbuffer())


def _excel_cell(sheet: Any, line: int, column: int, cell: Any) -> None:
    if cell is None or cell == "" or _is_not_finite(cell):
        return
    fits_a_number = isinstance(cell, int) and abs(cell) < 10**15
    if fits_a_number or isinstance(cell, float | datetime.date):
        sheet.write(line, column, cell)
    else:
        limits.EXCEL_CELL.check(len(spelled(cell)))
        sheet.write_string(line, column, well_formed(spelled(cell)))  # Never a formula or link.


def _is_not_finite(cell: Any) -> bool:
    return isinstance(cell, float) and not math.isfinite(cell)


_WRITERS: dict[str, Writer] = {
    ".xlsx": _excel,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
}
