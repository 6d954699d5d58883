"""Arrays that are slow to prepare: made once, then mapped from the cache by every process."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache

from lexpath.arrays import read_arrays, write_arrays
from lexpath.errors import DamagedData
from lexpath.home import cache_folder
from lexpath.types import Array

FORMAT = 1


def derived(
    owner: str, name: str, prepare: Callable[[], Mapping[str, Array]]
) -> Mapping[str, Array]:
    """The read-only arrays that `prepare` makes from `owner`, the id of a network or corpus.

    `name` must change whenever `prepare` would give something else for the same owner.
    """
    folder = cache_folder(owner) / name
    with suppress(DamagedData, OSError):
        return read_arrays(folder, FORMAT)[0]

    from filelock import FileLock

    prepare = cache(prepare)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            with suppress(DamagedData):  # another process may have made them meanwhile
                return read_arrays(folder, FORMAT)[0]
            shutil.rmtree(folder, ignore_errors=True)
            write_arrays(folder, FORMAT, prepare())
            return read_arrays(folder, FORMAT)[0]
    except OSError:  # a full or read-only home costs time, never an answer
        return prepare()
