"""A folder of memory-mapped arrays beside a versioned JSON index, with no pickle.

The folder appears whole or not at all. Opening it checks every byte against its checksum, since
the kernels trust the indices that they read.
"""

import json
import mmap
import shutil
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from lexpath.errors import DamagedData
from lexpath.graph.manifest import digest
from lexpath.runtime.types import Array
from lexpath.storage.atomic import flush_to_disk
from lexpath.storage.formats import check_version

INDEX = "index.json"


def write_arrays(
    folder: Path,
    version: int,
    arrays: Mapping[str, Array],
    meta: Any = None,
    files: Mapping[str, bytes] | None = None,
) -> None:
    """Make `folder`, which must not exist, with any other `files`. Callers hold a lock."""
    draft = folder.with_name(f".{folder.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir(parents=True)
        checksums = {}
        for name, array in arrays.items():
            with (draft / f"{name}.npy").open("wb") as opened:
                # Given the file itself, NumPy would report a full disk without its cause.
                sink = SimpleNamespace(write=opened.write)
                np.save(sink, np.ascontiguousarray(array), allow_pickle=False)
            checksums[name] = _checksum(draft / f"{name}.npy")
        content = {"arrays": checksums, "meta": meta}
        index = {"version": version, "checksum": digest(content), **content}
        for name, stored in {**(files or {}), INDEX: json.dumps(index).encode()}.items():
            (draft / name).write_bytes(stored)
        for file in draft.iterdir():
            flush_to_disk(file)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def read_arrays(folder: Path, version: int) -> tuple[dict[str, Array], Any]:
    """The arrays, read-only, and the `meta` that was written with them."""
    index = read_index(folder, version)
    arrays = {}
    for name, checksum in index["arrays"].items():
        file = folder / f"{name}.npy"
        if not (file.is_file() and file.stat().st_size and _checksum(file) == checksum):
            raise DamagedData(f"{file} is damaged: it is missing, cut off or altered.")
        arrays[name] = np.asarray(np.load(file, mmap_mode="r", allow_pickle=False))
    return arrays, index["meta"]


def read_index(folder: Path, version: int) -> dict[str, Any]:
    file = folder / INDEX
    try:
        index: dict[str, Any] = json.loads(file.read_bytes())
        check_version(index["version"], version, folder)
        if index["checksum"] != digest({"arrays": index["arrays"], "meta": index["meta"]}):
            raise ValueError("wrong checksum")
    except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
        raise DamagedData(f"{file} is damaged: it is missing, cut off or altered.") from error
    return index


def _checksum(file: Path) -> str:
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return xxh3_64_hexdigest(data)
