"""Making a network and putting it in place, whole or not at all."""

import gc
import logging
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from filelock import FileLock

from lexpath.errors import DamagedData, InputError, LexpathError, Unavailable
from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import FACTS, HYPERNYMS
from lexpath.graph.snapshot import Snapshot, make_snapshot
from lexpath.graph.tables import (
    TAXONOMY,
    WORDNET,
    YOURS,
    Tables,
    among,
    complete,
    listed,
    merged,
    without,
)
from lexpath.graph.weights import TICKS, Weights
from lexpath.loader.network import LAST_RANK, most_senses, network_of, standard_weights
from lexpath.loader.recipe import SETTINGS, Recipe, read_recipe
from lexpath.loader.removal import without_words
from lexpath.loader.sources.addition_file import Addition
from lexpath.loader.sources.additions import check_hierarchy, with_additions
from lexpath.loader.sources.shipped import anchored_synsets, facts, with_supplement
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile
from lexpath.loader.sources.taxonomy.plurals import irregular_plurals
from lexpath.loader.sources.taxonomy.ties import with_taxonomies
from lexpath.loader.sources.taxonomy.versions import recovered
from lexpath.loader.sources.wordnet import read_wordnet
from lexpath.loader.word_index import WordIndex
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
    taxonomies: Sequence[TaxonomyFile] = (),
    no_wordnet: bool | None = None,
    remove: Sequence[str] = (),
    bare: bool | None = None,
    defaults: bool = False,
    executor: Executor | None = None,
) -> Snapshot:
    """Build a network. What is not given stays as it was, or with `defaults` is as shipped."""
    if wordnet and no_wordnet:
        raise InputError("Give --wordnet or --no-wordnet, not both.")
    with _building(name) as folder:
        earlier, recipe = _earlier(folder)
        if defaults:
            recipe = recipe.set_as(Recipe())
        if wordnet:
            recipe = replace(recipe, wordnet_path=str(wordnet.expanduser().resolve()))
        if wordnet or no_wordnet is not None:
            recipe = replace(recipe, no_wordnet=bool(no_wordnet))
        recipe = replace(recipe, weights=weights or recipe.weights)
        recipe = replace(recipe, bare=recipe.bare if bare is None else bare)
        if remove:
            recipe = without_words(recipe, remove)
        if taxonomies:
            recipe = recipe.with_taxonomies(taxonomies)
        reads = wordnet or defaults or remove or no_wordnet is not None or recipe.no_wordnet
        if earlier and (weights or corpus or additions or taxonomies) and not reads:
            base, manifest = _wordnet_in(earlier)
        else:
            base, manifest = _read(name, recipe)
            recipe = recipe.moved_to(base.nodes)
        if additions:
            tables = with_additions(
                _assembled(base, manifest, recipe), additions, manifest.irregular
            )
            recipe = replace(recipe.holding(tables), pulled=None)
        tables = _assembled(base, manifest, recipe)
        for taxonomy in recipe.taxonomies if taxonomies else ():
            _check_links_into(taxonomy, tables, recipe)
        if corpus:
            from lexpath.loader.counting import count_corpus

            words = Lexicon(WordIndex(tables), manifest.irregular)
            recipe = replace(recipe, corpus=count_corpus(corpus, words, executor=executor))
        return _save(folder, tables, manifest, recipe)


def first_build(name: str) -> None:
    """Build the network as shipped, unless another process has built it meanwhile."""
    with _building(name) as folder:
        if not builds(folder):
            base, manifest = _read(name, recipe := Recipe())
            _save(folder, _assembled(base, manifest, recipe), manifest, recipe)


def save_pulled(
    name: str, tables: Tables, manifest: Manifest, deleted: Tables | None = None
) -> Snapshot:
    """Make a server's graph the network. `manifest` is the one that the server was loaded with.

    `deleted` has the keys of the rows that users have deleted there. What was added or removed
    here since the load stays so.
    """
    with _building(name) as folder:
        earlier, recipe = _earlier(folder)
        deleted = complete(*deleted or ())
        tables = _with_edits_marked(complete(*tables), manifest)
        nodes, edges = recipe.deleted
        absent = nodes[~among(nodes["id"], tables.nodes["id"])], edges[~listed(edges, tables.edges)]
        recipe = replace(recipe, deleted=Tables(*absent))
        if manifest.id in (recipe.pulled, earlier and earlier.manifest.id):
            recipe = replace(recipe, pulled=manifest.id)
        else:
            recipe = replace(recipe, own=without(recipe.own, deleted), pulled=None)
            if earlier and earlier.manifest.wordnet != manifest.wordnet:
                recipe = recipe.moved_to(tables.nodes)
            theirs = Tables(*(frame[frame["origin"] == YOURS] for frame in tables))
            tables = without(merged(recipe.applied_to(tables), theirs), recipe.removed)
        recipe = replace(recipe.set_as(manifest), deleted=merged(recipe.deleted, deleted))
        recipe = recipe.holding(tables, *([earlier.node_table()] if earlier else []))
        if not recipe.taxonomies:
            recipe = replace(recipe, taxonomies=recovered(tables, manifest.taxonomies))
        else:  # the server may hold another version
            others = Tables(*(frame[frame["origin"] != TAXONOMY] for frame in tables))
            tables = _with_taxonomies(others, manifest, recipe)
        return _save(folder, _closed(tables, recipe), replace(manifest, name=name), recipe)


def removed_ids(name: str) -> set[str]:
    """The words and synsets that the user has taken out of a network, and not added again."""
    return set(_earlier(network_folder(name))[1].removed.nodes["id"])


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
        if recipe := read_recipe(last):
            return snapshot, recipe
        if snapshot:
            tables = _with_edits_marked(complete(*snapshot.tables()), snapshot.manifest)
            recipe = Recipe(taxonomies=recovered(tables, snapshot.manifest.taxonomies))
            return snapshot, recipe.set_as(snapshot.manifest).holding(tables)
        kept = shutil.copytree(last, folder / f"damaged-{last.name}", dirs_exist_ok=True)
        log.warning("The network's settings and additions are damaged too. See %s.", kept)
    return None, Recipe()


def _read(name: str, recipe: Recipe) -> tuple[Tables, Manifest]:
    """The paper's network, with no weights yet."""
    path = recipe.wordnet_path
    if recipe.no_wordnet:
        if not recipe.taxonomies:
            raise InputError("A network with no wordnet needs a --taxonomy. Nothing was changed.")
        plurals = irregular_plurals(recipe.taxonomies)
        manifest = Manifest(name, "none", path, recipe.weights, recipe.corpus, plurals)
        return complete(), replace(manifest, most_senses=LAST_RANK)
    title, tables, irregular = read_wordnet(Path(path) if path else None)
    manifest = Manifest(name, title, path, recipe.weights, recipe.corpus, irregular)
    with progress("Linking definitions"):
        return network_of(tables, irregular), replace(
            manifest, most_senses=most_senses(tables.edges)
        )


def _wordnet_in(snapshot: Snapshot) -> tuple[Tables, Manifest]:
    """As `_read`, less what the user has changed, but with no need of the wordnet's files."""
    nodes, edges = (frame[frame["origin"] == WORDNET] for frame in snapshot.tables())
    return complete(nodes, edges.drop(columns="weight")), snapshot.manifest


def _assembled(base: Tables, manifest: Manifest, recipe: Recipe) -> Tables:
    """The rows of every source. The user's come first to be built on, and last to overrule."""
    tables = recipe.applied_to(base)
    if not recipe.bare and (synsets := anchored_synsets(tables.nodes, manifest.wordnet)):
        tables = with_supplement(tables, manifest, synsets, recipe.own_senses())
        tables = recipe.applied_to(merged(tables, facts(synsets)))
    if recipe.taxonomies:
        tables = _with_taxonomies(tables, manifest, recipe)
    return _closed(tables, recipe)


def _with_taxonomies(tables: Tables, manifest: Manifest, recipe: Recipe) -> Tables:
    with progress("Linking concepts"):
        return recipe.applied_to(with_taxonomies(tables, recipe.taxonomies, manifest.irregular))


def _check_links_into(taxonomy: TaxonomyFile, tables: Tables, recipe: Recipe) -> None:
    """The file and the user's links are each free of cycles, but together they may have one."""
    links, ids = recipe.own.edges, taxonomy.concepts["id"]
    links = links[among(links["relation"], HYPERNYMS) & among(links["target"], ids)]
    if len(links):
        label = tables.nodes.set_index("id")["label"]
        climbs = {
            (below, above): f"Nothing was changed. With {taxonomy.name}, the link that you added "
            f"from {label[below]!r} to {label[above]!r}"
            for below, above in zip(links["source"], links["target"], strict=True)
        }
        check_hierarchy(tables.edges, climbs)


def _closed(tables: Tables, recipe: Recipe) -> Tables:
    """Less the edges that lack an end. Of the user's, only those of definitions may go."""
    nodes, edges = tables
    source, target = (among(edges[end], nodes["id"]) for end in ("source", "target"))
    loose = edges[~(source & target)]
    stated = loose[(loose["origin"] == YOURS) & ~loose["relation"].str.endswith("gloss")]
    for ends in (stated["source"], stated["target"]):
        recipe.refuse_loss_of(ends[~among(ends, nodes["id"])])
    return Tables(nodes, edges[source & target]) if len(loose) else tables


def _with_edits_marked(tables: Tables, manifest: Manifest) -> Tables:
    """A weight that a build would not give again, as after a change of rank, is the user's."""
    nodes, edges = tables
    differs = (edges["weight"] - standard_weights(edges, manifest)).abs() > 1 / TICKS
    differs &= ~among(edges["relation"], [*FACTS, *manifest.relations])
    origin = edges["origin"].mask(differs, YOURS)
    return Tables(nodes, edges.assign(stated=edges["stated"] | differs, origin=origin))


def _save(folder: Path, tables: Tables, manifest: Manifest, recipe: Recipe) -> Snapshot:
    old, old_ids = builds(folder), _ids_in_use()
    settings = {name: getattr(recipe, name) for name in SETTINGS}
    manifest = replace(manifest, **settings, taxonomies=[each.name for each in recipe.taxonomies])
    with progress("Writing the snapshot"):
        nodes, edges = tables
        weights = np.where(edges["stated"], edges["weight"], standard_weights(edges, manifest))
        snapshot = make_snapshot(Tables(nodes, edges.assign(weight=weights)), manifest)
        meta = snapshot.manifest.to_dict()
        write_arrays(build_after(folder, old), FORMAT, snapshot.arrays, meta, recipe.files())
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
