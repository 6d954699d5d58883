"""What must change for a database to hold a network, leaving alone all that is its users'."""

from typing import NamedTuple

import pandas as pd

from lexpath.graphdb.contents import Contents
from lexpath.loader.neo4j.rows import Rows

NODE_VALUES = ["id", "kind", "label", "gloss", "gloss_word", "added"]
EDGE_KEY = ["source", "target", "relation"]
EDGE_VALUES = ["weight", "rank", "count", "added"]


class Changes(NamedTuple):
    """Rows that the database has already carry their `number` there."""

    written_nodes: pd.DataFrame
    new_edges: pd.DataFrame
    changed_edges: pd.DataFrame
    dropped_edges: pd.DataFrame
    dropped_nodes: pd.DataFrame

    @property
    def size(self) -> int:
        return sum(map(len, self))


def changes_between(held: Contents, wanted: Rows) -> Changes:
    written_nodes, dropped_nodes = _node_changes(held.nodes, wanted.nodes)
    return Changes(written_nodes, *_edge_changes(held, wanted.edges), dropped_nodes)


def numbered(edges: pd.DataFrame, nodes: pd.DataFrame) -> pd.DataFrame:
    """The edges with Neo4j's numbers for their ends, and -1 for an end that is not in `nodes`."""
    numbers = nodes.set_index("id")["number"]
    ends = {end: numbers.reindex(edges[end], fill_value=-1).to_numpy() for end in EDGE_KEY[:2]}
    return edges.assign(**ends)


def _node_changes(held: pd.DataFrame, wanted: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    ours = held[held["ours"]]
    settled = pd.concat([wanted.merge(ours, on=NODE_VALUES)["id"], held["id"][~held["ours"]]])
    return _without(wanted, settled), _without(ours, wanted["id"])


def _without(nodes: pd.DataFrame, ids: pd.Series) -> pd.DataFrame:
    return nodes[~nodes["id"].astype(object).isin(ids.astype(object))]


def _edge_changes(
    held: Contents, wanted: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    # Where a user's edge runs beside ours, ours is the one to compare.
    edges = held.edges.sort_values("ours", ascending=False).drop_duplicates(EDGE_KEY)
    both = numbered(wanted, held.nodes).merge(edges, "left", EDGE_KEY, suffixes=("", "_held"))
    found = both["number"].notna().to_numpy()
    both = both[found].astype({"number": int, "ours": bool})
    differ = (both[EDGE_VALUES].to_numpy(float) != both.filter(like="_held").to_numpy(float)).any(1)
    dropped = held.edges["ours"] & ~held.edges["number"].isin(both["number"])
    return wanted[~found], both[both["ours"] & differ], held.edges[dropped]
