"""Indexes on disk. As with networks, each save is a numbered folder, and the highest counts."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexpath.errors import DamagedData, InputError
from lexpath.runtime.types import Floats
from lexpath.storage.arrays import read_arrays, read_index, write_arrays
from lexpath.storage.home import checked_name, home
from lexpath.storage.networks import build_after, builds

FORMAT = 1


class StoredCandidates(NamedTuple):
    texts: list[str]
    columns: dict[str, list[Any]]  # the other columns, whose cells JSON can hold
    encoded: Floats  # by the encoder
    embedded: Floats  # by the network, for words and phrases


def indexes_folder() -> Path:
    return home() / "indexes"


def has_index(name: str) -> bool:
    return bool(builds(indexes_folder() / name))


def delete_index(name: str) -> None:
    shutil.rmtree(indexes_folder() / name, ignore_errors=True)


def latest_save(name: str) -> Path:
    if saves := builds(indexes_folder() / checked_name(name, "saved index")):
        return saves[-1]
    names = ", ".join(sorted(f.name for f in indexes_folder().glob("*/") if builds(f)))
    raise InputError(
        f"There is no index {name!r}. Make it with `lexpath index FILE --name {name}`. The "
        f"indexes are: {names or 'none yet'}."
    )


def read_candidates(name: str) -> tuple[StoredCandidates, dict[str, str], Path]:
    """The candidates, what made their vectors, and the save that they come from."""
    while True:
        save = latest_save(name)
        try:
            arrays, makers = read_arrays(save, FORMAT)
        except (DamagedData, FileNotFoundError) as error:
            if latest_save(name) != save:  # a later save has just removed it
                continue
            raise DamagedData(f"The index {name!r} must be made again. {error}") from error
        texts, columns = json.loads(arrays["table"].tobytes())
        return StoredCandidates(texts, columns, arrays["encoded"], arrays["embedded"]), makers, save


def write_candidates(
    name: str, candidates: StoredCandidates, makers: dict[str, str], opened: Path | None
) -> Path:
    """Replace the index, unless that would lose what was saved since the save `opened`."""
    from filelock import FileLock

    folder = indexes_folder() / checked_name(name, "saved index")
    folder.mkdir(parents=True, exist_ok=True)
    table = np.frombuffer(json.dumps(candidates[:2]).encode(), np.uint8)
    arrays = {"table": table, "encoded": candidates.encoded, "embedded": candidates.embedded}
    with FileLock(folder / "lock"):
        if earlier := builds(folder):
            with suppress(DamagedData):
                read_index(earlier[-1], FORMAT)  # one from a later release is never replaced
            if opened and opened.parent == folder and opened != earlier[-1]:
                raise InputError(
                    f"The index {name!r} has changed since it was opened, so it was not saved. "
                    "Open it and make the change again, or save it under another name."
                )
        write_arrays(save := build_after(folder, earlier), FORMAT, arrays, makers)
        for old in earlier:
            shutil.rmtree(old, ignore_errors=True)
    return save
