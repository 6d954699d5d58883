"""One state of a database. Any write makes a new one, so nothing read here can go stale."""

import json
import shutil
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from neo4j import Record

from lexpath.errors import Unavailable
from lexpath.graph.manifest import Manifest, digest
from lexpath.graphdb.connection import Connection, cypher
from lexpath.graphdb.schema import RVS, finished_load, relation_of, state_of
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array
from lexpath.storage.cache import derived
from lexpath.storage.home import cache_folder

_WORTH_ANNOUNCING = 100_000  # relationships


class State:
    def __init__(self, connection: Connection, token: str) -> None:
        self.connection = connection
        self.token = token
        self.load = finished_load(connection)
        self.is_large = self.load.totals[1] > _WORTH_ANNOUNCING

    def ask(self, name: str, /, **parameters: Any) -> list[Record]:
        return self.connection.rows(cypher(__package__, name), **parameters)

    @cached_property
    def manifest(self) -> Manifest:
        """That of the load, with another id if users have changed the graph since."""
        return replace(self.load.manifest, id=self._survey["id"])

    @property
    def own_words(self) -> list[str]:
        """The words that users have made or changed, which may lack a `key`."""
        return list(self._survey["own_words"])

    @cached_property
    def weights(self) -> dict[str, float]:
        """The types that a path may take, and what each costs where it has no weight."""
        relations = {type: relation_of(type) for type in self.ask("types")[0]["types"]}
        standard = self.load.manifest.weights.of
        return {type: standard(name) for type, name in relations.items() if name != RVS}

    def check_not_reloaded(self) -> None:
        """Raise if a load has begun since this state, so that no answer mixes two networks."""
        if state_of(self.connection) != self.token and finished_load(self.connection) != self.load:
            raise self.changed()

    def check_ids(self) -> None:
        if self.ask("nameless"):
            raise Unavailable(
                f"Neo4j at {self.connection.uri} has a Concept without a text as its id. Find it "
                "with: MATCH (c:Concept) WHERE NOT c.id IS :: STRING NOT NULL RETURN c"
            )

    def changed(self) -> Unavailable:
        return Unavailable(f"Neo4j at {self.connection.uri} changed during the query. Ask again.")

    def kept(self, name: str, prepare: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
        """Arrays that are prepared once for this state, however many processes ask."""
        server = f"neo4j-{digest(self.connection.uri)}"
        for folder in cache_folder(server).glob("*/"):
            if folder.name != self.token:
                shutil.rmtree(folder, ignore_errors=True)
        return derived(f"{server}/{self.token}", name, prepare)

    def assume_unedited(self) -> None:
        """Skip the survey of a database that is known to hold just what was loaded."""
        self._kept_survey(lambda: {"id": self.load.manifest.id, "own_words": []})

    @cached_property
    def _survey(self) -> dict[str, Any]:
        return self._kept_survey(self._surveyed)

    def _kept_survey(self, survey: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        def prepare() -> dict[str, Array]:
            return {"json": np.frombuffer(json.dumps(survey()).encode(), np.uint8)}

        return dict(json.loads(self.kept("survey-1", prepare)["json"].tobytes()))

    def _surveyed(self) -> dict[str, Any]:
        from concurrent.futures import ThreadPoolExecutor

        from lexpath.graphdb.contents import read_nodes

        self.check_ids()
        with (
            progress("Looking for edits in Neo4j", announce=self.is_large),
            ThreadPoolExecutor(1) as pool,
        ):
            reading = pool.submit(read_nodes, self.connection)
            groups, nodes = self.ask("survey"), reading.result()
        self.check_not_reloaded()
        own = nodes[~nodes["ours"]]
        loaded = [group for group in groups if group["own"] is None]
        totals = [len(nodes), *(sum(group[n] for group in loaded) for n in ("count", "tally"))]
        id = self.load.manifest.id
        if len(own) or len(groups) > len(loaded) or totals != self.load.totals:
            own_nodes = sorted(own[["id", "kind", "label", "gloss"]].to_numpy().tolist())
            id = digest(
                [
                    id,
                    totals,
                    int(nodes["number"].sum()),
                    own_nodes,
                    sorted(str(list(g)) for g in groups),
                ]
            )
        own_words = own["id"][own["kind"] == "word"].tolist()
        return {"id": id, "own_words": own_words}
