"""A network as the rows that Neo4j should hold."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from lexpath.graph.manifest import Manifest
from lexpath.graph.snapshot import Snapshot
from lexpath.graphdb.contents import checksums
from lexpath.graphdb.schema import RVS
from lexpath.results import Weighted
from lexpath.text.words import fold


class Rows(NamedTuple):
    """The network's tables, with more columns for nodes, and RVS edges with their `epmi`."""

    nodes: pd.DataFrame
    edges: pd.DataFrame
    manifest: Manifest

    @property
    def totals(self) -> list[int]:
        senses = self.edges.loc[self.edges["relation"] == "sense", ["rank", "count"]]
        return [len(self.nodes), len(self.edges), int(senses.to_numpy().sum())]


def rows_of(snapshot: Snapshot, associates: Mapping[str, Sequence[Weighted]]) -> Rows:
    nodes, edges = snapshot.tables()
    nodes["key"] = nodes["id"][nodes["kind"] == "word"].map(fold)
    nodes["loaded"] = checksums(nodes)
    nodes["gloss_word"] = nodes["id"].isin(edges["target"][edges["relation"] == "gloss"].unique())
    rvs = pd.DataFrame(
        [
            (word, partner.label, rank, partner.weight)
            for word, partners in associates.items()
            for rank, partner in enumerate(partners, 1)
        ],
        columns=["source", "target", "rank", "epmi"],
    )
    # As a cost, it lies past the score's limit: even a projection of every type gives `weighted`.
    costs = snapshot.manifest.weights.scale.limit / rvs["epmi"].clip(upper=1)
    rvs = rvs.assign(relation=RVS, weight=costs, count=0, added=False)
    edges["epmi"] = 0.0
    edges = pd.concat([edges, rvs.astype(edges.dtypes)], ignore_index=True)
    return Rows(nodes, edges, snapshot.manifest)
