"""What a network is made from, kept in a file of its own so that it outlives damaged arrays."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import pandas as pd
from xxhash import xxh3_64_hexdigest

from lexpath.errors import InputError
from lexpath.graph.manifest import SHIPPED_CORPUS, Manifest, digest
from lexpath.graph.tables import (
    SUPPLEMENT,
    YIELDING,
    YOURS,
    Tables,
    among,
    complete,
    merged,
    without,
)
from lexpath.graph.weights import Weights
from lexpath.loader.sources.taxonomy.concepts import TaxonomyFile
from lexpath.loader.sources.taxonomy.versions import moved_concepts, packed, unpacked, with_versions
from lexpath.text.words import word_id

_COPIES = ("", "-copy")  # each file is kept twice
SETTINGS = ("wordnet_path", "weights", "corpus", "bare", "no_wordnet")  # which a manifest has too
_ENDS = ["source", "target"]


@dataclass(frozen=True)
class Recipe:
    wordnet_path: str | None = None
    weights: Weights = field(default_factory=Weights)
    corpus: str = SHIPPED_CORPUS
    bare: bool = False
    no_wordnet: bool = False
    taxonomies: tuple[TaxonomyFile, ...] = ()
    own: Tables = field(default_factory=complete)  # the rows that the user added or edited
    deleted: Tables = field(default_factory=complete)  # the keys of those deleted in Neo4j
    removed: Tables = field(default_factory=complete)  # the keys of those that --remove took
    # The shipped nodes that `own` and `deleted` refer to, as they were.
    anchors: pd.DataFrame = field(default_factory=lambda: complete().nodes)
    pulled: str | None = None  # the id that Neo4j had been loaded with, if it has all of `own`

    def set_as(self, other: "Recipe | Manifest") -> Self:
        return replace(self, **{name: getattr(other, name) for name in SETTINGS})

    def applied_to(self, tables: Tables) -> Tables:
        """The tables with the user's deletions, and then with the user's own rows."""
        if any(map(len, self.deleted)):
            tables = without(tables, self.deleted)
        return merged(tables, self.own) if any(map(len, self.own)) else tables

    def holding(self, tables: Tables, *known: pd.DataFrame) -> Self:
        """With the user's rows of `tables`. `known` are more nodes to take anchors from."""
        nodes, edges = (frame[frame["origin"] == YOURS] for frame in tables)
        own = Tables(nodes, edges.assign(weight=edges["weight"].where(edges["stated"])))
        shipped = pd.concat([self.anchors, *known, tables.nodes])
        wanted = among(shipped["id"], pd.concat([_ids(own), _ids(self.deleted)]))
        anchors = shipped[wanted & (shipped["origin"] != YOURS)].drop_duplicates("id")
        recipe = replace(self, own=own, anchors=anchors, removed=without(self.removed, own))
        # A word of the supplement gives way to the user's, and hands over what refers to it.
        senses, theirs = recipe.own_senses(), anchors[anchors["origin"] == SUPPLEMENT]
        names = zip(theirs["id"], theirs["label"].map(word_id), theirs["pos"], strict=True)
        heirs = {id: senses[word, pos] for id, word, pos in names if (word, pos) in senses}
        return replace(recipe, own=_renamed(own, heirs))

    def own_senses(self) -> dict[tuple[str, str], str]:
        """The synset of each word and part of speech for which the user has added an entry."""
        (nodes, edges), anchors = self.own, self.anchors
        shipped = anchors["id"][~among(anchors["origin"], YIELDING) | (anchors["kind"] != "word")]
        new = nodes["id"][~among(nodes["id"], shipped)]
        is_new = among(edges["source"], new) | among(edges["target"], new)
        senses = edges[is_new & (edges["rank"] > 0)].sort_values("rank", ascending=False)
        pos = pd.concat([anchors, nodes]).set_index("id")["pos"].to_dict()
        pairs = zip(senses["source"], senses["target"], strict=True)
        return {(word, pos.get(synset, "")): synset for word, synset in pairs}

    def moved_to(self, nodes: pd.DataFrame) -> Self:
        """For the wordnet with these nodes, whose synsets may have other ids."""
        anchors = self.anchors[~among(self.anchors["origin"], YIELDING)]
        moved = _moved(anchors, nodes)
        lost = anchors[~among(anchors["id"], list(moved))]
        self.refuse_loss_of(lost["id"][among(lost["id"], _ids(self.own))])
        found = self.anchors[~among(self.anchors["id"], anchors["id"])]
        return replace(
            self,
            own=_renamed(self.own, moved),
            deleted=_renamed(without(self.deleted, complete(lost)), moved),
            anchors=pd.concat([found, nodes[among(nodes["id"], list(moved.values()))]]),
        )

    def with_taxonomies(self, given: Sequence[TaxonomyFile]) -> Self:
        """The user's rows follow a concept that a new version has moved."""
        taxonomies = with_versions(self.taxonomies, given)
        moved = moved_concepts(self.taxonomies, taxonomies) if len(self.anchors) else {}
        return replace(
            self,
            taxonomies=taxonomies,
            own=_renamed(self.own, moved),
            deleted=_renamed(self.deleted, moved),
            anchors=_renamed(complete(self.anchors), moved).nodes,
        )

    def refuse_loss_of(self, ids: pd.Series) -> None:
        for id in ids:
            label = "".join(self.anchors["label"][self.anchors["id"] == id])
            raise InputError(
                f"Your additions refer to {id} ({label}), which this wordnet lacks, or which is "
                "in the supplement or a taxonomy that would go. Nothing was changed. Take them out "
                "with --remove, or build another network, with --network."
            )

    def files(self) -> dict[str, bytes]:
        """JSON, which names each taxonomy's Parquet file by its checksum."""
        contents = {taxonomy.name: packed(taxonomy) for taxonomy in self.taxonomies}
        checksums = {name: xxh3_64_hexdigest(content) for name, content in contents.items()}
        fields = {name: _plain(value) for name, value in vars(self).items()}
        fields["taxonomies"] = list(checksums.items())
        text = json.dumps({"checksum": digest(fields), **fields}, ensure_ascii=False)
        return {f"recipe{copy}.json": text.encode() for copy in _COPIES} | {
            f"taxonomy-{checksums[name]}{copy}.parquet": content
            for name, content in contents.items()
            for copy in _COPIES
        }


def read_recipe(build: Path) -> Recipe | None:
    """None if it is damaged. The version of its format is that of the build."""
    for copy in _COPIES:
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            fields = json.loads((build / f"recipe{copy}.json").read_bytes())
            if fields.pop("checksum") == digest(fields):
                if stored := fields.get("taxonomies"):
                    fields["taxonomies"] = [_taxonomy(build, *each) for each in stored]
                return _recipe(fields if "own" in fields else _from_version_1(**fields))
    return None


def _taxonomy(build: Path, name: str, checksum: str) -> TaxonomyFile:
    for file in build.glob(f"taxonomy-{checksum}*.parquet"):
        if xxh3_64_hexdigest(content := file.read_bytes()) == checksum:
            return unpacked(name, content)
    raise FileNotFoundError(name)


def _recipe(fields: dict[str, Any]) -> Recipe:
    read: dict[str, Any] = {n: complete(*fields.get(n, ())) for n in ("own", "deleted", "removed")}
    read |= {"weights": Weights(**fields["weights"]), "anchors": complete(fields["anchors"]).nodes}
    read["taxonomies"] = tuple(fields.get("taxonomies", ()))
    return Recipe(**fields | read)


def _from_version_1(nodes: Any, edges: Any, anchors: Any, **settings: Any) -> dict[str, Any]:
    """It had rows in place of columns, and a weight only where one was stated."""
    columns = ["id", "kind", "label", "gloss", "added"]
    nodes, anchors = (pd.DataFrame(rows, columns=columns) for rows in (nodes, anchors))
    edges = pd.DataFrame(edges, columns=[*_ENDS, "relation", "weight", "rank", "count", "added"])
    is_one_word = nodes["id"].str.startswith("user-") & nodes["label"].map(word_id).isin(
        edges["source"]
    )
    nodes["lemmas"] = nodes["label"].where(is_one_word, "")
    own = nodes, edges.assign(stated=edges["weight"].notna())
    return {"own": own, "anchors": anchors, **settings}


def _plain(value: Any) -> Any:
    if isinstance(value, Tables):
        return list(map(_plain, value))
    if isinstance(value, pd.DataFrame):
        return {name: cells.tolist() for name, cells in _with_none(value).items()}
    return asdict(value) if isinstance(value, Weights) else value


def _with_none(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.astype(object).where(frame.notna(), None)


def _ids(tables: Tables) -> pd.Series:
    ids = [tables.nodes["id"], tables.edges["source"], tables.edges["target"]]
    return pd.Series(pd.concat(ids))


def _renamed(tables: Tables, names: dict[str, str]) -> Tables:
    def renamed(ids: pd.Series) -> pd.Series:
        return ids.map(lambda id: names.get(id, id)).astype("str")

    nodes, edges = tables
    edges = edges.assign(**{end: renamed(edges[end]) for end in _ENDS})
    return Tables(
        nodes.assign(id=renamed(nodes["id"])).drop_duplicates("id"),
        edges.drop_duplicates([*_ENDS, "relation"]),
    )


def _moved(anchors: pd.DataFrame, nodes: pd.DataFrame) -> dict[str, str]:
    """Synset ids differ between wordnets, so an anchor is found again by its words and gloss."""
    moved: dict[str, str] = {}
    for same in (["id", "gloss"], ["label", "gloss"], ["gloss"], ["label"]):
        lost = anchors[~among(anchors["id"], list(moved))]
        if len(lost):
            unique = nodes.assign(now=nodes["id"]).drop_duplicates(["kind", *same], keep=False)
            found = lost.merge(unique[["kind", *same, "now"]])
            moved |= zip(found["id"], found["now"], strict=True)
    return moved
