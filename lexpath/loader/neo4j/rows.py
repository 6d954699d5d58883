"""A network as the rows that Neo4j should hold, and those as its properties."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lexpath.graph.manifest import Manifest
from lexpath.graph.relations import RELATIONS, is_fact
from lexpath.graph.snapshot import Snapshot
from lexpath.graph.tables import BETWEEN_LEMMAS, WORDNET, YOURS, among, complete
from lexpath.graphdb.contents import checksums
from lexpath.graphdb.schema import FORMAT, RVS, fact_types
from lexpath.results import Weighted
from lexpath.runtime.types import Ints
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import SUFFIXES, fold

NODE_PROPERTIES = ["id", "label", "key", "gloss", "lemmas", "pos", "origin", "added", "loaded"]
EDGE_PROPERTIES = ["weight", "rank", "count", "epmi", "text", "stated", "origin", "added", "loaded"]


class NetworkRows(NamedTuple):
    """The network's tables with more columns, and RVS edges with their `epmi`."""

    nodes: pd.DataFrame
    edges: pd.DataFrame
    manifest: Manifest

    def places(self) -> tuple[Ints, Ints]:
        """Where each edge's source and target are among the nodes."""
        ids = pa.array(self.nodes["id"])
        sources, targets = (pc.index_in(pa.array(self.edges[e]), ids) for e in ("source", "target"))
        return sources.to_numpy(), targets.to_numpy()

    def totals(self) -> list[int]:
        """Of nodes, edges, the senses' ranks and counts, and a checksum of each edge.

        A reader that finds the same in the database knows that it holds just this network.
        """
        edges, marks = self.edges, self.nodes["loaded"].to_numpy()
        sources, targets = (marks[places] for places in self.places())
        ends = (sources % 46337 + 1) * (targets % 46327 + 50000)
        rank, count = (edges[name].to_numpy(int) for name in ("rank", "count"))
        values = edges["relation"].str.len().to_numpy(int) + 64 * rank + 65536 * count
        values += (1e6 * edges["epmi"].to_numpy()).astype(int)
        values += edges["text"].str.len().to_numpy(int)
        tally = (rank + count)[edges["relation"] == "sense"].sum()
        return [len(marks), len(edges), int(tally), int((ends * values % 2147483647).sum())]

    def properties(self) -> dict[str, Any]:
        return manifest_properties(self.manifest, self.totals())


def rows_of(snapshot: Snapshot, associates: Mapping[str, Sequence[Weighted]]) -> NetworkRows:
    nodes, edges = complete(*snapshot.tables())
    nodes["key"] = nodes["id"][nodes["kind"] == "word"].map(fold)
    nodes["loaded"] = checksums(nodes)
    nodes["gloss_word"] = among(nodes["id"], edges["target"][edges["relation"] == "gloss"])
    rvs = pd.DataFrame(
        [
            (word, partner.label, rank, partner.weight)
            for word, partners in associates.items()
            for rank, partner in enumerate(partners, 1)
        ],
        columns=["source", "target", "rank", "epmi"],
    ).astype({"epmi": float})
    # As a cost, it lies past the score's limit: even a projection of every type gives `weighted`.
    costs = snapshot.manifest.weights.scale.limit / rvs["epmi"].clip(upper=1)
    rvs = complete(edges=rvs.assign(relation=RVS, weight=costs)).edges.assign(epmi=rvs["epmi"])
    edges = pd.concat([edges.assign(epmi=0.0), rvs], ignore_index=True)
    return NetworkRows(nodes, edges.assign(loaded=edges["weight"]), snapshot.manifest)


def properties_of(rows: pd.DataFrame) -> pa.Table:
    """Of nodes or edges. An empty value, and the usual origin, are null and make no property."""
    rows = rows.assign(added=rows["origin"] == YOURS)
    columns = {}
    for name in NODE_PROPERTIES if "id" in rows else EDGE_PROPERTIES:
        values = rows[name]
        empty = WORDNET if name == "origin" else "" if values.dtype == "str" else 0
        absent = (values == empty) & (name != "loaded")
        if name == "text":  # it is what tells a fact
            absent &= among(rows["relation"], [RVS, *(r for r in RELATIONS if not is_fact(r))])
        columns[name] = pc.if_else(absent.to_numpy(), None, pa.array(values))
    if "lemmas" in columns:
        columns["lemmas"] = pc.split_pattern(columns["lemmas"].cast("string"), BETWEEN_LEMMAS)
    return pa.table(columns)


def manifest_properties(manifest: Manifest, totals: list[int]) -> dict[str, Any]:
    """The manifest for lexpath, and in plain lists what the guide's queries need of it."""
    weights = manifest.weights
    taken = [name for name in RELATIONS if not is_fact(name)]
    return {
        "lexpath_format": FORMAT,
        "lexpath_manifest": json.dumps(manifest.to_dict()),
        "lexpath_totals": totals,
        **{name: float(value) for name, value in asdict(weights.scale).items()},
        "types": [name.upper() for name in taken],
        "costs": [float(weights.of(name)) for name in taken],
        "other_cost": float(weights.of("also_see")),
        "facts": fact_types(manifest),
        "suffixes": [" ".join([pos, *rule]) for pos, rules in SUFFIXES.items() for rule in rules],
        "irregular": [
            " ".join([form, *base]) for form, bases in manifest.irregular.items() for base in bases
        ],
        "stop_words": sorted(STOP_WORDS),
    }
