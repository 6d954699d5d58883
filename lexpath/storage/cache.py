"""Arrays that are slow to prepare: made once, then mapped from the cache by every process.

A stage's key follows from its inputs and its code, so a cached array cannot go stale.
"""

import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import Context
from functools import cache, partial
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_hexdigest

from lexpath.errors import DamagedData
from lexpath.graph.manifest import digest
from lexpath.runtime.types import Array
from lexpath.storage.arrays import read_arrays, write_arrays
from lexpath.storage.home import cache_folder

FORMAT = 1
_ANY_KEY = "-".join(["[0-9a-f]" * 16] * 2)
_ROOT = Path(__file__).parents[2]
# Errors, limits and results lie outside the folders, and shape no stage's arrays.
_IMPORT = re.compile(r"from (lexpath\.\w+[\w.]*) import (\([^)]*|.*)")


def derived(
    owner: str, name: str, prepare: Callable[[], Mapping[str, Array]], *inputs: Any
) -> Mapping[str, Array]:
    """The read-only arrays that `prepare` makes from `owner`, the id of a network or corpus.

    `inputs` are whatever else it reads: files as paths, and settings as values that JSON can hold.
    An owner has one stage of each name: making it deletes what other code or inputs gave.
    """
    folder = cache_folder(owner) / f"{name}-{stage_key(prepare, *inputs)}"
    with suppress(DamagedData, OSError):
        return read_arrays(folder, FORMAT)[0]

    from filelock import FileLock

    prepare = cache(partial(Context().run, prepare))  # it goes on even if its caller has gone
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            with suppress(DamagedData):  # another process may have made them meanwhile
                return read_arrays(folder, FORMAT)[0]
            for outdated in folder.parent.glob(f"{name}-{_ANY_KEY}"):
                shutil.rmtree(outdated, ignore_errors=True)
            write_arrays(folder, FORMAT, prepare())
            return read_arrays(folder, FORMAT)[0]
    except OSError:  # a full or read-only home costs time, never an answer
        return prepare()


def stage_key(prepare: Callable[..., Any], *inputs: Any) -> str:
    """A digest of the inputs, and one of the module of `prepare` with all that it imports."""
    values = [_content(value) if isinstance(value, Path) else value for value in inputs]
    return f"{digest(values)}-{_code(prepare.__module__)}"


@cache
def _code(module: str) -> str:
    files, found = _files_of(module), set()
    while files:
        found.add(file := files.pop())
        files |= _imports(file) - found
    return digest(sorted(map(_content, found)))


@cache
def _imports(file: Path) -> set[Path]:
    """Found by pattern, since parsing the source would take longer than most queries."""
    return {
        imported
        for module, names in _IMPORT.findall(file.read_text(encoding="utf-8"))
        for name in ("", *re.findall(r"\b[a-z]\w*", names))
        for imported in _files_of(f"{module}.{name}")
        if imported.parent != _ROOT / "lexpath"
    }


def _files_of(module: str) -> set[Path]:
    path = _ROOT.joinpath(*module.split("."))
    return set(filter(Path.is_file, (path.with_suffix(".py"), path / "__init__.py")))


@cache
def _content(file: Path) -> str:
    return xxh3_64_hexdigest(file.read_bytes())
