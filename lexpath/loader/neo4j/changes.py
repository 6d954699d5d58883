"""What must change for a database to hold a network, leaving alone all that is its users'.

All tables here are `ledger.keyed`.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from lexpath.graph.tables import YOURS, Tables, among
from lexpath.loader.neo4j.ledger import (
    DETAILS,
    LOADED,
    PENDING,
    THEIRS,
    deleted,
    entries,
    touching,
    within,
)

_VALUES = ["loaded", "origin", "gloss_word", "stated", *DETAILS]


class Changes(NamedTuple):
    """To the nodes or to the edges. A row's values in the database have names that end in _held."""

    new: pd.DataFrame
    changed: pd.DataFrame
    dropped: pd.DataFrame
    left_out: int  # rows of the network that users have deleted
    ledger: pd.DataFrame  # once the changes are made

    @property
    def size(self) -> int:
        return len(self.new) + len(self.changed) + len(self.dropped)

    def ledger_meanwhile(self) -> pd.DataFrame:
        written = within(self.ledger, self.new) | within(self.ledger, self.changed)
        ledger = self.ledger.assign(state=self.ledger["state"].mask(written, PENDING))
        return pd.concat([ledger, entries(self.dropped, PENDING)])


def changes_between(
    held: Tables, ledger: Tables, wanted: Tables, kept: Tables | None = None
) -> tuple[Changes, Changes]:
    """For the nodes and the edges. `kept` are rows of the database that stay in any case."""
    kept = kept or Tables(held.nodes.iloc[:0], held.edges.iloc[:0])
    lacking = wanted.nodes[within(wanted.nodes, deleted(held.nodes, ledger.nodes))]
    edges = wanted.edges[~touching(wanted.edges, lacking["id"])]
    return (
        _changes(held.nodes, ledger.nodes, wanted.nodes, kept.nodes),
        _changes(held.edges, ledger.edges, edges, kept.edges),
    )


def from_elsewhere(held: Tables, wanted: Tables, removed: Collection[str]) -> Tables:
    """The additions that another network has loaded. `removed` are ids taken out of this one."""
    own = Tables(*(rows[rows["origin"] == YOURS] for rows in wanted))
    nodes, edges = (
        rows[rows["ours"] & (rows["origin"] == YOURS) & ~within(rows, mine)]
        for rows, mine in zip(held, own, strict=True)
    )
    # These follow from a synset's definition, and so change with it.
    defining = ((edges["relation"] == "gloss") & among(edges["source"], own.nodes["id"])) | (
        (edges["relation"] == "inverse_gloss") & among(edges["target"], own.nodes["id"])
    )
    return Tables(
        nodes[~nodes["id"].isin(removed)], edges[~defining & ~touching(edges, list(removed))]
    )


def _changes(
    held: pd.DataFrame, ledger: pd.DataFrame, wanted: pd.DataFrame, kept: pd.DataFrame
) -> Changes:
    ours = held[held["ours"] & ~within(held, kept)]
    ours = ours.join(ours.filter(["number", "label", "gloss", "rank", "count"]).add_suffix("_held"))
    gone = deleted(held, ledger)
    is_held, is_gone = within(wanted, held), within(wanted, gone)
    new, both = wanted[~is_held & ~is_gone], wanted[within(wanted, ours)]
    before = ours.loc[both.index]
    differ = np.any([both[name] != before[name] for name in both.filter(_VALUES)], axis=0)
    changed = both[differ].join(before[differ].filter(like="_held"))
    dropped = ours[~within(ours, wanted)]

    loaded = [entries(rows, LOADED) for rows in (new, both, kept)]
    known = ledger[within(ledger, held) & ~within(ledger, dropped)]
    theirs = [entries(rows, THEIRS) for rows in (wanted[is_held], known, gone)]
    after = pd.concat([*loaded, *theirs])
    return Changes(new, changed, dropped, int(is_gone.sum()), after[~after.index.duplicated()])
