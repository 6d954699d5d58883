"""Making a network and putting it in place, whole or not at all."""

import gc
import logging
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from lexpath.errors import DamagedData, LexpathError, Unavailable
from lexpath.graph.manifest import Manifest
from lexpath.graph.snapshot import Snapshot, Tables, make_snapshot
from lexpath.graph.weights import Weights
from lexpath.loader.network import network_of, weighed
from lexpath.loader.recipe import FILE, Recipe, read_recipe, recipe_of
from lexpath.loader.sources.addition_file import Addition
from lexpath.loader.sources.additions import with_additions
from lexpath.loader.vocabulary import Vocabulary
from lexpath.runtime.progress import progress
from lexpath.storage.arrays import write_arrays
from lexpath.storage.home import cache_folder, network_folder
from lexpath.storage.networks import FORMAT, build_after, builds, network_names, open_snapshot
from lexpath.text.lexicon import Lexicon

log = logging.getLogger(__name__)


def build(
    name: str,
    *,
    wordnet: Path | None = None,
    weights: Weights | None = None,
    corpus: Sequence[Path] = (),
    additions: Sequence[Addition] = (),
    defaults: bool = False,
    executor: Executor | None = None,
) -> Snapshot:
    """Build a network. What is not given stays as it was, or with `defaults` is as shipped."""
    with _building(name) as folder:
        earlier, recipe = _earlier(folder)
        if defaults:
            recipe = Recipe(nodes=recipe.nodes, edges=recipe.edges, anchors=recipe.anchors)
        if wordnet:
            recipe = replace(recipe, wordnet_path=str(wordnet.expanduser().resolve()))
        recipe = replace(recipe, weights=weights or recipe.weights)
        amending = (weights or corpus or additions) and not (wordnet or defaults)
        tables, manifest = _parts(earlier) if earlier and amending else _read(name, recipe)
        tables = recipe.applied_to(tables)
        if additions:
            tables = with_additions(tables, additions, manifest.irregular)
        if corpus:
            from lexpath.loader.counting import count_corpus

            words = Lexicon(Vocabulary(*tables), manifest.irregular)
            recipe = replace(recipe, corpus=count_corpus(corpus, words, executor=executor))
        manifest = replace(manifest, weights=recipe.weights, corpus=recipe.corpus)
        return _save(folder, tables, manifest, None if additions else recipe.pulled)


def first_build(name: str) -> None:
    """Build the network as shipped, unless another process has built it meanwhile."""
    with _building(name) as folder:
        if not builds(folder):
            _save(folder, *_read(name, Recipe()), None)


def save_pulled(name: str, tables: Tables, manifest: Manifest) -> Snapshot:
    """Make a server's graph the network. `manifest` is the one that the server was loaded with.

    Additions that were made here since that load are kept beside the server's.
    """
    with _building(name) as folder:
        earlier, recipe = _earlier(folder)
        if manifest.id in (recipe.pulled, earlier and earlier.manifest.id) or not recipe.edges:
            return _save(folder, tables, replace(manifest, name=name), manifest.id)
        both = recipe_of(tables, manifest).applied_to(recipe.applied_to(tables))
        return _save(folder, both, replace(manifest, name=name), None)


@contextmanager
def _building(name: str) -> Iterator[Path]:
    folder = network_folder(name)
    collecting = gc.isenabled()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            gc.disable()  # it would walk the wordnet's million objects again and again
            yield folder
    except OSError as error:
        raise Unavailable(
            f"Could not build network {name!r} in {folder}: {error.strerror or error}. "
            "Nothing was changed. LEXPATH_HOME chooses another folder."
        ) from error
    finally:
        if collecting:
            gc.enable()


def _earlier(folder: Path) -> tuple[Snapshot | None, Recipe]:
    """The network as it stands. Either of its snapshot and recipe can stand in for the other."""
    snapshot = None
    with suppress(DamagedData):
        snapshot = open_snapshot(folder)
    for last in builds(folder)[-1:]:
        with suppress(DamagedData):
            return snapshot, read_recipe(last)
        if snapshot:
            return snapshot, recipe_of(snapshot.tables(), snapshot.manifest)
        kept = shutil.copytree(last, folder / f"damaged-{last.name}", dirs_exist_ok=True)
        log.warning("The network's settings and additions are damaged too. See %s.", kept)
    return None, Recipe()


def _read(name: str, recipe: Recipe) -> tuple[Tables, Manifest]:
    from lexpath.loader.sources.wordnet import read_wordnet  # NLTK takes seconds to import

    path = recipe.wordnet_path
    wordnet = read_wordnet(Path(path) if path else None)
    gc.collect()
    manifest = Manifest(name, wordnet.name, path, recipe.weights, recipe.corpus, wordnet.irregular)
    with progress("Linking definitions"):
        return network_of(wordnet), manifest


def _parts(snapshot: Snapshot) -> tuple[Tables, Manifest]:
    """As `_read`, but with no need of the wordnet's files."""
    nodes, edges = snapshot.tables()
    return Tables(nodes, edges.assign(weight=float("nan"))), snapshot.manifest


def _save(folder: Path, tables: Tables, manifest: Manifest, pulled: str | None) -> Snapshot:
    old, old_ids = builds(folder), _ids_in_use()
    with progress("Writing the snapshot"):
        tables = Tables(tables.nodes, weighed(tables.edges, manifest.weights))
        snapshot = make_snapshot(tables, manifest)
        texts = {FILE: recipe_of(tables, manifest, pulled).to_json()}
        meta = snapshot.manifest.to_dict()
        write_arrays(build_after(folder, old), FORMAT, snapshot.arrays, meta, texts)
    for unused in [*old, *map(cache_folder, old_ids - _ids_in_use())]:
        shutil.rmtree(unused, ignore_errors=True)
    return snapshot


def _ids_in_use() -> set[str]:
    ids = set()
    for name in network_names():
        with suppress(LexpathError, OSError):
            if snapshot := open_snapshot(network_folder(name)):
                ids.add(snapshot.manifest.id)
    return ids
