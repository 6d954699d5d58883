"""Where a network is. This is all that a pickle of one holds."""

from pathlib import Path
from typing import NamedTuple

from lexpath.errors import InputError, Unavailable
from lexpath.graph.store import Store
from lexpath.queries.stores.embedded.store import FollowingStore, SnapshotStore
from lexpath.storage.home import DEFAULT_NETWORK, network_folder
from lexpath.storage.networks import builds, network_names, open_snapshot


class Server(NamedTuple):
    place: str

    def connect(self) -> Store:
        from lexpath.api.connecting import open_store

        return open_store(self.place)


class Folder(NamedTuple):
    place: str
    follow: bool
    id: str | None = None  # the build that it must hold

    def connect(self) -> Store:
        folder = Path(self.place)
        if not builds(folder):  # on another machine, it is in that machine's home
            folder = network_folder(folder.name)
            _build_first(folder)
        last = builds(folder)[-1:]
        snapshot = open_snapshot(folder)
        if snapshot is None or self.id not in (None, snapshot.manifest.id):
            raise Unavailable(
                f"The network in {folder} is no longer the one that was opened, so its scores "
                "could differ. Open it again, and give each machine the same build."
            )
        return FollowingStore(snapshot, last[0]) if self.follow else SnapshotStore(snapshot)


def _build_first(folder: Path) -> None:
    if builds(folder):
        return
    if folder.name != DEFAULT_NETWORK:
        raise InputError(
            f"There is no network {folder.name!r}. Make it with `lexpath build --network "
            f"{folder.name}`. The networks are: {', '.join(network_names()) or 'none yet'}."
        )
    from lexpath.loader.build import first_build

    first_build(folder.name)
