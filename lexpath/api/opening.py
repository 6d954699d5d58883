"""Opening and building networks."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from lexpath.api.network import Network
from lexpath.errors import InputError, Unavailable
from lexpath.home import DEFAULT_NETWORK, network_folder
from lexpath.networks import builds, network_names, open_snapshot
from lexpath.queries.embedded.store import FollowingStore, SnapshotStore
from lexpath.weights import read_weights

if TYPE_CHECKING:
    from lexpath.tables import Layout, Source

File = str | PathLike[str]


def open(
    source: str | None = None, *, network: str = DEFAULT_NETWORK, follow: bool = False
) -> Network:
    """Open a network, building the default one if this is the first use.

    `source` is a Neo4j address such as "bolt://localhost:7687", or "local" for the server that
    `lexpath neo4j up` started. Without it, answers come from the snapshot called `network`: as it
    is now, or with `follow`, as it is at each query.
    """
    if source is None:
        return _open_folder(network_folder(network), follow)
    from lexpath.api.neo4j import open_store

    return Network(open_store(source), source, (open, (source,)))


def build(
    network: str = DEFAULT_NETWORK,
    *,
    wordnet: File | None = None,
    weights: File | None = None,
    corpus: File | Iterable[File] = (),
    add: Source | None = None,
    layout: Layout | None = None,
    defaults: bool = False,
    executor: Executor | None = None,
) -> Network:
    """Build or change a network, and open it. Whatever is not given stays as it was.

    `wordnet` is a folder or zip, and `weights` a TOML file. `corpus` is counted on `executor`, or
    on all cores. `add` is a file, a DataFrame or rows of your own words, read by `layout`.
    `defaults` goes back to WordNet 3.1, the published weights and the shipped counts.
    """
    from lexpath.loader import build as loader
    from lexpath.loader.addition_file import read_additions

    loader.build(
        network,
        wordnet=None if wordnet is None else Path(wordnet),
        weights=None if weights is None else read_weights(Path(weights)),
        corpus=[Path(corpus)] if isinstance(corpus, str | PathLike) else list(map(Path, corpus)),
        additions=() if add is None else read_additions(add, layout),
        defaults=defaults,
        executor=executor,
    )
    return open(network=network)


def _open_folder(folder: Path, follow: bool) -> Network:
    last = builds(folder)[-1:]
    snapshot = open_snapshot(folder)
    if snapshot is None and folder.name != DEFAULT_NETWORK:
        raise InputError(
            f"There is no network {folder.name!r}. Make it with `lexpath build --network "
            f"{folder.name}`. The networks are: {', '.join(network_names()) or 'none yet'}."
        )
    if snapshot is None:
        from lexpath.loader.build import first_build

        first_build(folder.name)
        return _open_folder(network_folder(folder.name), follow)
    store = FollowingStore(snapshot, folder, last) if follow else SnapshotStore(snapshot)
    id = None if follow else snapshot.manifest.id
    return Network(store, str(folder), (_reopen, (str(folder), id)))


_reopened: dict[str | None, Network] = {}


def _reopen(folder: str, id: str | None) -> Network:
    """Unpickle a reference. A worker opens it once, however many tasks bring it."""
    if (network := _reopened.get(f"{folder} {id}")) is None:
        here = Path(folder) if builds(Path(folder)) else network_folder(Path(folder).name)
        network = _open_folder(here, follow=id is None)
        if id not in (None, network.provenance.id):
            raise Unavailable(
                f"The network in {here} is not the one that was pickled, so its scores could "
                "differ. Open it again, and give each machine the same build."
            )
        _reopened.clear()
        _reopened[f"{folder} {id}"] = network
    return network
