"""The taxonomies that a network keeps: how a new one joins them, and their stored form."""

import logging
from collections.abc import Sequence
from io import BytesIO

import pandas as pd

from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS
from lexpath.graph.tables import EDGE_KEY, TAXONOMY, Tables, among
from lexpath.loader.sources.taxonomy.concepts import CONCEPT_COLUMNS, TaxonomyFile, preferred_labels
from lexpath.text.words import CONCEPT_PREFIX, word_id

log = logging.getLogger(__name__)


def with_versions(
    kept: Sequence[TaxonomyFile], given: Sequence[TaxonomyFile]
) -> tuple[TaxonomyFile, ...]:
    """One that is given replaces any that has its file's name, or most of whose concepts it has."""
    names = [new.name for new in given]
    for name in {name for name in names if names.count(name) > 1}:
        raise InputError(f"Two taxonomies are named {name!r}. Rename a file, or give only one.")
    staying = []
    for old in kept:
        is_alike = {new.name: _has_most_of(new, old) for new in given}
        if heir := next((name for name in names if name == old.name or is_alike[name]), None):
            level = logging.INFO if heir == old.name and is_alike[heir] else logging.WARNING
            log.log(level, "%s takes the place of the earlier %s.", heir, old.name)
        else:
            staying.append(old)
    for new in given:
        staying.append(_set_apart(new, staying))
    return tuple(staying)


def moved_concepts(before: Sequence[TaxonomyFile], after: Sequence[TaxonomyFile]) -> dict[str, str]:
    """The new id of each concept whose label alone has stayed, as when its path has changed."""
    if not (before and after):
        return {}
    old, new = (pd.concat([each.concepts for each in some]) for some in (before, after))
    gone, come = (
        ours.assign(label=preferred_labels(ours))[~among(ours["id"], theirs["id"])]
        .drop_duplicates("label", keep=False)
        for ours, theirs in ((old, new), (new, old))
    )  # fmt: skip
    both = gone.merge(come, on="label")
    return dict(zip(both["id_x"], both["id_y"], strict=True))


def recovered(tables: Tables, names: Sequence[str]) -> tuple[TaxonomyFile, ...]:
    """From a network's rows, where there is no recipe. Several come back as one."""
    nodes, edges = tables
    edges = edges[edges["origin"] == TAXONOMY]
    concepts = nodes[(nodes["kind"] == "synset") & among(nodes["id"], edges["source"])]
    links = edges[among(edges["source"], concepts["id"]) & among(edges["target"], concepts["id"])]
    links = links[links["relation"] != RELATIONS["hypernym"].inverse]
    return tuple(
        TaxonomyFile(name, concepts[CONCEPT_COLUMNS], links[EDGE_KEY]) for name in names[:1]
    )


def packed(taxonomy: TaxonomyFile) -> bytes:
    """One Parquet file, with the concepts' rows and then the links'."""
    rows = pd.concat([taxonomy.concepts, taxonomy.links])
    return rows.to_parquet(index=False, compression="zstd")


def unpacked(name: str, content: bytes) -> TaxonomyFile:
    rows = pd.read_parquet(BytesIO(content))
    parts = (rows[columns].dropna().astype("str") for columns in (CONCEPT_COLUMNS, EDGE_KEY))
    return TaxonomyFile(name, *(part.reset_index(drop=True) for part in parts))


def _has_most_of(new: TaxonomyFile, old: TaxonomyFile) -> bool:
    def keys(concepts: pd.DataFrame) -> pd.Series:
        """Any two tables may number their rows alike, so the preferred label counts too."""
        ids = concepts["id"].str.replace(f"^{CONCEPT_PREFIX}([^:]*:)?", "", regex=True).str.lower()
        return ids + preferred_labels(concepts)

    return bool(among(keys(old.concepts), keys(new.concepts)).mean() > 0.5)


def _set_apart(new: TaxonomyFile, others: Sequence[TaxonomyFile]) -> TaxonomyFile:
    """An id such as HP:0001250 is one concept in any file. An id such as 12 is the file's own."""
    ids = new.concepts["id"]
    local = ids[ids.str.startswith(CONCEPT_PREFIX) | ~ids.str.contains(":")]
    taken = [id for other in others for id in local[among(local, other.concepts["id"])].tolist()]
    if not taken:
        return new
    space = CONCEPT_PREFIX + word_id(new.name.partition(".")[0])
    names = {id: f"{space}:{id.removeprefix(CONCEPT_PREFIX)}" for id in taken}

    def renamed(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
        return rows.assign(**{c: rows[c].map(names).fillna(rows[c]).astype("str") for c in columns})

    return TaxonomyFile(
        new.name, renamed(new.concepts, "id"), renamed(new.links, "source", "target")
    )
