"""Opening and building networks."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, cast

from lexpath.api.network import Network
from lexpath.api.reference import Folder, Server
from lexpath.graph.weights import read_weights
from lexpath.storage.home import DEFAULT_NETWORK, network_folder

if TYPE_CHECKING:
    import pandas as pd

    from lexpath.tables import Layout, Source

File = str | PathLike[str]


def open(
    source: str | None = None, *, network: str = DEFAULT_NETWORK, follow: bool = False
) -> Network:
    """Open a network, building the default one if this is the first use.

    Args:
        source: A Neo4j address such as "bolt://localhost:7687", or "local" for the server that
            `lexpath neo4j up` started. Without it, answers come from a snapshot on disk.
        network: The name of that snapshot.
        follow: Answer each query from the snapshot's latest build, not from the present one.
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
    taxonomy: File | pd.DataFrame | Iterable[Source] = (),
    no_wordnet: bool | None = None,
    layout: Layout | None = None,
    remove: str | Iterable[str] = (),
    bare: bool | None = None,
    defaults: bool = False,
    executor: Executor | None = None,
) -> Network:
    """Build or change a network, and open it. Whatever is not given stays as it was.

    Args:
        network: The name of the network.
        wordnet: A folder or zip with another wordnet, in Princeton's file format.
        weights: A TOML file of weights, in place of the published ones.
        corpus: Texts or Wikipedia dumps to count, in place of the shipped counts.
        add: Your own words, as a file, a DataFrame or rows of word, relation, target, weight
            and definition.
        taxonomy: Files of concepts, in SKOS, in OBO, or as tables of child and parent or of paths.
            A DataFrame will do for a table. A new version of a file replaces the old one.
        no_wordnet: True makes the network of the taxonomies alone. False brings the wordnet back.
        layout: How to read a table, where that cannot be told from its content.
        remove: Words that you added before, or the file name of a taxonomy, to take out. This
            happens before anything is added.
        bare: True leaves out the supplement and the everyday facts, which gives the paper's
            exact network. False brings them back.
        defaults: Go back to WordNet 3.1 with the supplement and the facts, the published weights
            and the shipped counts. Your words and taxonomies stay.
        executor: Where `corpus` is counted. By default, on all cores.
    """
    from lexpath.loader import build as loader
    from lexpath.loader.sources.addition_file import read_additions
    from lexpath.loader.sources.taxonomy.reading import read_taxonomy

    is_one = isinstance(taxonomy, str | PathLike) or hasattr(taxonomy, "columns")
    sources = cast("Iterable[Source]", [taxonomy] if is_one else taxonomy)
    loader.build(
        network,
        wordnet=None if wordnet is None else Path(wordnet),
        weights=None if weights is None else read_weights(Path(weights)),
        corpus=[Path(corpus)] if isinstance(corpus, str | PathLike) else list(map(Path, corpus)),
        additions=() if add is None else read_additions(add, layout),
        taxonomies=[read_taxonomy(source, layout) for source in sources],
        no_wordnet=no_wordnet,
        remove=[remove] if isinstance(remove, str) else list(remove),
        bare=bare,
        defaults=defaults,
        executor=executor,
    )
    return open(network=network)
