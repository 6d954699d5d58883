"""What a network is made from, kept in a file of its own so that it outlives damaged arrays."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from lexpath.errors import DamagedData, InputError
from lexpath.graph.manifest import SHIPPED_CORPUS, Manifest, digest
from lexpath.graph.snapshot import EDGE_COLUMNS, NODE_COLUMNS, Tables
from lexpath.graph.weights import TICKS, Weights
from lexpath.loader.network import merged, weighed

FILE = "recipe.json"
Rows = list[list[Any]]


@dataclass(frozen=True)
class Recipe:
    wordnet_path: str | None = None
    weights: Weights = field(default_factory=Weights)
    corpus: str = SHIPPED_CORPUS
    nodes: Rows = field(default_factory=list)  # a user's own, with NODE_COLUMNS
    edges: Rows = field(default_factory=list)  # likewise; no weight means the relation's own
    anchors: Rows = field(default_factory=list)  # the wordnet's nodes at the ends of those edges
    pulled: str | None = None  # the id that Neo4j had been loaded with, if it has all the above

    def to_json(self) -> str:
        fields = asdict(self)
        return json.dumps({"checksum": digest(fields), **fields}, ensure_ascii=False)

    def applied_to(self, tables: Tables) -> Tables:
        """The tables with the additions."""
        if not (self.nodes or self.edges):
            return tables
        moved = _moved(pd.DataFrame(self.anchors, columns=NODE_COLUMNS), tables.nodes)
        edges = [[moved.get(a, a), moved.get(b, b), *rest] for a, b, *rest in self.edges]
        nodes = pd.DataFrame(self.nodes, columns=NODE_COLUMNS)
        return merged(tables, nodes, [pd.DataFrame(edges, columns=EDGE_COLUMNS)])


def recipe_of(tables: Tables, manifest: Manifest, pulled: str | None = None) -> Recipe:
    nodes, edges = tables
    own = edges[edges["added"]]
    if len(own):
        standard = weighed(edges.assign(weight=float("nan")), manifest.weights)["weight"]
        chosen = (own["weight"] - standard[own.index]).abs() > 1 / TICKS
        own = own.assign(weight=own["weight"].astype(object).where(chosen, None))
    ends = nodes["id"].isin(pd.concat([own["source"], own["target"]]).unique())
    rows = (nodes[nodes["added"]], own, nodes[ends & ~nodes["added"]])
    added_nodes, added_edges, anchors = (frame.to_numpy(object).tolist() for frame in rows)
    settings = (manifest.wordnet_path, manifest.weights, manifest.corpus)
    return Recipe(*settings, added_nodes, added_edges, anchors, pulled)


def read_recipe(build: Path) -> Recipe:
    try:
        fields = json.loads((build / FILE).read_bytes())
        if fields.pop("checksum") != digest(fields):
            raise ValueError("wrong checksum")
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise DamagedData(f"{build / FILE} is damaged.") from error
    return Recipe(**{**fields, "weights": Weights(**fields["weights"])})


def _moved(anchors: pd.DataFrame, nodes: pd.DataFrame) -> dict[str, str]:
    """Synset ids differ between wordnets, so an anchor is found again by its words and gloss."""
    moved: dict[str, str] = {}
    for same in (["id", "gloss"], ["label", "gloss"], ["gloss"], ["label"]):
        lost = anchors[~anchors["id"].isin(list(moved))]
        if len(lost):
            unique = nodes.assign(now=nodes["id"]).drop_duplicates(["kind", *same], keep=False)
            found = lost.merge(unique[["kind", *same, "now"]])
            moved |= zip(found["id"], found["now"], strict=True)
    if gone := [row for row in anchors.itertuples() if row.id not in moved]:
        raise InputError(
            f"Your additions refer to {gone[0].id!s} ({gone[0].label!s}), which this wordnet "
            "lacks. Nothing was changed. Build it as another network, with --network."
        )
    return moved
