"""A long table, read to its end before the work on it starts."""

import datetime
import pickle
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from lexpath.tables.cells import Row

_CHUNK_ROWS = 50
_BATCH_ROWS, _BATCH_BYTES = 20_000, 8_000_000
_ARROW_TYPES: dict[frozenset[type], str] = {
    frozenset({int}): "int64",
    frozenset({float}): "float64",
    frozenset({int, float}): "float64",
    frozenset({bool}): "bool",
    frozenset({datetime.datetime}): "timestamp[us]",
}


class Spool:
    """The rows wait in a nameless file, so a bad one is refused at once and all are counted."""

    def __init__(self, rows: Iterable[Row], file: IO[bytes]) -> None:
        self.count = 0
        self._file = file
        self._kinds: dict[int, set[type]] = {}
        cells = (row.cells for row in rows)
        while chunk := list(islice(cells, _CHUNK_ROWS)):
            pickle.dump(chunk, file)
            self.count += len(chunk)
            for at, column in enumerate(zip(*chunk, strict=True)):
                self._kinds.setdefault(at, set()).update(_kinds(column))

    @property
    def types(self) -> dict[int, Any]:
        """The Arrow type of each column whose cells are all numbers, truth values or times."""
        kinds = {at: frozenset(found - {type(None)}) for at, found in self._kinds.items()}
        return {at: _ARROW_TYPES[found] for at, found in kinds.items() if found in _ARROW_TYPES}

    def batches(self) -> Iterator[list[list[Any]]]:
        """Large enough for all cores, and small enough for memory and a bar that moves."""
        size, left = min(max(self.count // 100, 200), _BATCH_ROWS), self.count
        self._file.seek(0)
        while left:
            batch: list[list[Any]] = []
            end = self._file.tell() + _BATCH_BYTES
            while len(batch) < min(size, left) and self._file.tell() < end:
                batch += pickle.load(self._file)
            left -= len(batch)
            yield batch


@contextmanager
def spooled(rows: Iterable[Row]) -> Iterator[Spool]:
    with TemporaryFile() as file:
        yield Spool(rows, file)


def _kinds(cells: tuple[Any, ...]) -> set[type]:
    kinds = set(map(type, cells))
    if int in kinds and any(type(cell) is int and abs(cell) > 2**53 for cell in cells):
        kinds.add(str)  # A long identifier would lose digits as a float.
    return kinds
