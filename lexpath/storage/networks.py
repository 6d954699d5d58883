"""Networks on disk. Each build is a numbered folder, and the highest number is the network.

A build appears by one rename and never changes, so readers need no lock.
"""

from pathlib import Path

import numpy as np

from lexpath.errors import DamagedData
from lexpath.graph.manifest import Manifest
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.strings import Strings
from lexpath.graph.tables import BETWEEN_LEMMAS, ORIGINS, YOURS
from lexpath.runtime.types import Array
from lexpath.storage.arrays import read_arrays
from lexpath.storage.home import home

FORMAT = 2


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
            if "origins" not in arrays:
                arrays |= _since_version_1(arrays)
            return Snapshot(arrays, Manifest.from_dict({**meta, "name": folder.name}))
        except (DamagedData, FileNotFoundError) as error:
            if builds(folder)[-1:] == found[-1:]:  # or else a rebuild has just removed it
                raise DamagedData(
                    f"The snapshot of network {folder.name!r} is damaged. {error} Run `lexpath "
                    f"build --network {folder.name}` to make it again, with your additions."
                ) from error
    return None


def _since_version_1(arrays: dict[str, Array]) -> dict[str, Array]:
    """The arrays that version 1 lacked. It knew only the wordnet's rows and the user's."""
    yours, added = np.uint8(ORIGINS.index(YOURS)), arrays["added_edges"]
    lemmas = arrays["labels_text"].tobytes().replace(b", ", BETWEEN_LEMMAS.encode())
    return {
        **Strings.of_bytes("lemmas", lemmas),
        "origins": arrays["node_added"] * yours,
        "marked_edges": added,
        "marked_origins": np.full(len(added), yours),
        "marked_stated": np.zeros(len(added), bool),
        **Strings.pack("fact_texts", []),
        **dict.fromkeys(["fact_sources", "fact_targets"], np.zeros(0, np.int32)),
        "fact_relations": np.zeros(0, np.uint8),
        "fact_weights": np.zeros(0),
    }
