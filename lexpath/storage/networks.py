"""Networks on disk. Each build is a numbered folder, and the highest number is the network.

A build appears by one rename and never changes, so readers need no lock.
"""

from pathlib import Path

from lexpath.errors import DamagedData
from lexpath.graph.manifest import Manifest
from lexpath.graph.snapshot import Snapshot
from lexpath.storage.arrays import read_arrays
from lexpath.storage.home import home

FORMAT = 1


def builds(folder: Path) -> list[Path]:
    """A network's builds, the oldest first."""
    try:
        return sorted(entry for entry in folder.iterdir() if entry.name.isdecimal())
    except (FileNotFoundError, NotADirectoryError):
        return []


def build_after(folder: Path, earlier: list[Path]) -> Path:
    return folder / f"{int(earlier[-1].name) + 1 if earlier else 1:09d}"


def network_names() -> list[str]:
    return sorted(folder.name for folder in home().glob("networks/*/") if builds(folder))


def open_snapshot(folder: Path) -> Snapshot | None:
    """The network in `folder`, or None if it has not been built."""
    while found := builds(folder):
        try:
            arrays, meta = read_arrays(found[-1], FORMAT)
            return Snapshot(arrays, Manifest.from_dict({**meta, "name": folder.name}))
        except (DamagedData, FileNotFoundError) as error:
            if builds(folder)[-1:] == found[-1:]:  # or else a rebuild has just removed it
                raise DamagedData(
                    f"The snapshot of network {folder.name!r} is damaged. {error} Run `lexpath "
                    f"build --network {folder.name}` to make it again, with your additions."
                ) from error
    return None
