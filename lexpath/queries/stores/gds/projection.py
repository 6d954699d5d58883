"""A copy of the edges in GDS, and Dijkstra's search on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from threading import Lock

import numpy as np
from neo4j import Record

from lexpath.graphdb.connection import Refused, cypher
from lexpath.graphdb.schema import state_of
from lexpath.queries.stores.gds.links import Links
from lexpath.queries.stores.gds.state import State
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array

PREFIX = "lexpath-"
_ROWS_AT_A_TIME = 12
_EDGES_PER_MILESTONE = 2_500


class Projection:
    """Made when a search finds it missing. Its name holds the state, so it is never stale."""

    def __init__(self, state: State, links: Links, costing: str) -> None:
        self._state = state
        self._links = links
        self._lock = Lock()
        self.name = f"{PREFIX}{state.token}-{costing}"

    @contextmanager
    def dijkstra(self, source: int, targets: Sequence[int]) -> Iterator[Iterator[Record]]:
        """The cost and nodes of the path to each target and to some others, cheapest first.

        The search goes only as far as it is read. GDS has no limit of cost, so the other nodes
        serve as milestones that tell the reader how far it has come.
        """
        query = cypher(__package__, "dijkstra")
        wanted = list({*targets, *self._milestones})
        with self._state.connection.session(_ROWS_AT_A_TIME) as session:
            rows = session.run(query, graph=self.name, source=source, targets=wanted)
            yield iter(rows)
            rows.consume()

    def make(self) -> None:
        """Project the edges unless someone has, and free the projections of earlier states."""
        with self._lock:
            names = self._names()
            if self.name in names:
                return
            current = tuple(
                PREFIX + t for t in (self._state.token, state_of(self._state.connection))
            )
            for name in names:
                if name.startswith(PREFIX) and not name.startswith(current):
                    self._state.ask("drop", graph=name)
            try:
                with progress("Projecting the graph into GDS", announce=self._state.is_large):
                    self._links.project(self.name)
            except Refused:
                if self.name not in self._names():  # or else another client was faster
                    raise

    def _names(self) -> list[str]:
        return list(self._state.ask("projections")[0]["names"])

    @cached_property
    def _milestones(self) -> list[int]:
        return list(self._state.kept(self.name, self._sample)["numbers"].tolist())

    def _sample(self) -> dict[str, Array]:
        rows = self._state.ask("sample", graph=self.name, edges=_EDGES_PER_MILESTONE)
        return {"numbers": np.array(rows[0]["numbers"], np.int64)}
