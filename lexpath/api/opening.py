"""Opening and building networks."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from lexpath.api.network import Network
from lexpath.api.reference import Folder, Server
from lexpath.graph.weights import read_weights
from lexpath.storage.home import DEFAULT_NETWORK, network_folder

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
    if source is not None:
        return Network(server := Server(source), server.connect())
    folder = Folder(str(network_folder(network)), follow)
    store = folder.connect()
    return Network(folder if follow else folder._replace(id=store.manifest.id), store)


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
    from lexpath.loader.sources.addition_file import read_additions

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
