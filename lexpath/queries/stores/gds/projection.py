"""A copy of the edges in GDS, and Dijkstra's search on it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from threading import Lock

from neo4j import Record

from lexpath.graph.adjacency import OUT
from lexpath.graphdb.connection import Refused, cypher
from lexpath.queries.stores.gds.edges import EdgeReader
from lexpath.queries.stores.gds.state import State
from lexpath.queries.stores.gds.survey import LARGE
from lexpath.runtime.progress import progress

PREFIX = "lexpath-"
_FEWEST_ROWS, _MOST_ROWS = 5, 48  # at a time
_SYNSETS_PER_MILESTONE = 150


class Projection:
    """Made when a search finds it missing. It is named after its edges, so it is never stale."""

    def __init__(self, state: State, reader: EdgeReader, costing: str) -> None:
        self._state = state
        self._reader = reader
        self._lock = Lock()
        self._family = f"{PREFIX}{costing}-"
        self.name = self._family + reader.fingerprint

    @contextmanager
    def dijkstra(self, source: int, targets: Iterable[int]) -> Iterator[Iterator[Record]]:
        """The cost and nodes of the path to each target and to some others, cheapest first.

        The search goes only as far as it is read. GDS has no limit of cost, so the other nodes
        serve as milestones that tell the reader how far it has come.
        """
        query, wanted = cypher(__package__, "dijkstra"), list(self._milestones.union(targets))
        at_a_time = min(max(_FEWEST_ROWS, len(wanted) // 400), _MOST_ROWS)
        with self._state.connection.session(at_a_time) as session:
            rows = session.run(query, graph=self.name, source=source, targets=wanted)
            yield iter(rows)
            rows.consume()

    def make(self) -> None:
        """Project the edges unless someone has, and free the projections of earlier states."""
        with self._lock:
            if self.name in (names := self._names()):
                return
            is_large = self._state.load.totals[1] > LARGE
            try:
                with progress("Projecting the graph into GDS", announce=is_large):
                    self._reader.project(self.name)
            except Refused:
                if self.name not in self._names():  # or else another client was faster
                    raise
            # If the network was edited meanwhile, the new projection is not what its name says.
            earlier = [name for name in names if name.startswith(self._family)]
            for name in earlier if self._state.is_current() else [self.name]:
                self._state.ask("drop", graph=name)

    def _names(self) -> list[str]:
        return list(self._state.ask("projections")[0]["names"])

    @cached_property
    def _milestones(self) -> set[int]:
        """Synsets from all over the network. GDS knows only those that have an edge."""
        survey = self._state.survey
        sample = survey.numbers[~survey.is_word][::_SYNSETS_PER_MILESTONE].tolist()
        return {edge[0] for edge in self._reader.at(sample, OUT)}
