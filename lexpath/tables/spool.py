"""Rows that wait on disk, so that a table of any length can be read again in little memory."""

import pickle
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import IO

from lexpath.tables.cells import Row

_CHUNK_ROWS = 20
_SAMPLED_CHUNKS = 16
_BATCH_ROWS, _BATCH_BYTES = 20_000, 8_000_000


class Spool:
    def __init__(self, rows: Iterable[Row], file: IO[bytes]) -> None:
        self.count = 0
        self._file = file
        self._starts: list[int] = []
        plain = map(tuple, rows)
        while chunk := list(islice(plain, _CHUNK_ROWS)):
            self._starts.append(file.tell())
            pickle.dump(chunk, file)
            self.count += len(chunk)

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(map(self._chunk, self._starts))

    def sample(self) -> Iterator[Row]:
        """A few hundred rows in their order, from all over the table, which may be sorted."""
        step = 1 + len(self._starts) // _SAMPLED_CHUNKS
        return chain.from_iterable(map(self._chunk, self._starts[::step]))

    def batches(self) -> Iterator[list[Row]]:
        """Large enough for all cores, and small enough for memory and a bar that moves."""
        size, first = min(max(self.count // 100, 200), _BATCH_ROWS), 0
        batch: list[Row] = []
        for start in self._starts:
            if len(batch) >= size or start - first > _BATCH_BYTES:
                yield batch
                batch, first = [], start
            batch += self._chunk(start)
        if batch:
            yield batch

    def _chunk(self, start: int) -> Iterator[Row]:
        self._file.seek(start)
        return map(Row._make, pickle.load(self._file))
