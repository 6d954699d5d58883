"""What the readers of all formats share, and raw rows from Parquet."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any

from lexpath import limits
from lexpath.errors import InputError
from lexpath.tables.cells import Row

JSON_SUFFIXES = frozenset([".json", ".jsonl", ".ndjson"])
Line = tuple[int, str]


@dataclass
class Content:
    rows: Iterator[Row]
    names: list[str] | None = None  # Only where the format itself names its columns.
    types: dict[int, Any] = field(default_factory=dict)  # Arrow types, by column.
    separator: str | None = None  # Only for text. It is empty if each line is one cell.


@contextmanager
def decoded(file: IO[bytes], encoding: str) -> Iterator[IO[str]]:
    """The file's text from its start. A byte-order mark overrules `encoding`."""
    import webencodings

    file.seek(0)
    try:
        _, found = webencodings.decode(file.read(3), encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding!r} is not a known encoding.") from None
    # The wrapper gets a handle of its own, since it closes what it wraps.
    with open(file.fileno(), encoding=found.codec_info.name, newline="", closefd=False) as stream:
        stream.seek(0)
        try:
            yield stream
        except UnicodeError:
            raise InputError(
                f"this is not {found.name} text. If it is text, name its encoding, such as "
                "--encoding windows-1252."
            ) from None


def text_lines(file: IO[bytes], encoding: str) -> Iterator[Line]:
    """Numbered lines from the file's start."""
    most = limits.LINE_LENGTH.most
    with decoded(file, encoding) as stream:
        for number, line in enumerate(iter(partial(stream.readline, most + 1), ""), 1):
            if len(line) > most:
                raise limits.LINE_LENGTH.passed_by(f"line {number}")
            yield number, line.removeprefix("\ufeff")


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """The libraries for binary formats raise nearly anything on a damaged file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"this is not a readable {kind} file ({error}).") from None


def parquet(file: IO[bytes]) -> Content:
    import pyarrow.parquet

    with parsing("Parquet"):
        source = pyarrow.parquet.ParquetFile(file)
        schema = source.schema_arrow

    def records() -> Iterator[tuple[Any, ...]]:
        with parsing("Parquet"):
            for batch in source.iter_batches(10_000):
                yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)

    rows = (Row(line, list(cells)) for line, cells in enumerate(records(), 1))
    return Content(rows, schema.names, dict(enumerate(schema.types)))
