"""One state of the network in a database: what a survey found, and what follows from it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from operator import eq
from typing import Any

import numpy as np
from neo4j import Record

from lexpath.errors import LexpathError, Unavailable
from lexpath.graph.manifest import Manifest
from lexpath.graph.snapshot import Snapshot, make_snapshot
from lexpath.queries.stores.gds.survey import Survey, ask, kept
from lexpath.queries.stores.gds.watch import Watch
from lexpath.runtime.types import Array
from lexpath.storage.home import network_folder
from lexpath.storage.networks import network_names, open_snapshot
from lexpath.text.words import POS, pos_of_synset


class State:
    def __init__(self, watch: Watch, survey: Survey) -> None:
        self.watch, self.survey = watch, survey
        self.connection, self.load = watch.connection, survey.load
        # The types that a path may take, with their relations.
        self.relations = {
            type: self.load.relation_of(type, has_text=False)
            for type in survey.tallies
            if type not in ("", "RVS")
        }

    def ask(self, name: str, /, **parameters: Any) -> list[Record]:
        return ask(self.connection, self.load, name, **parameters)

    @cached_property
    def manifest(self) -> Manifest:
        """That of the load, with another id if users have changed the network since."""
        if self._is_unedited(self._matches_the_load):
            return self.load.manifest
        return replace(self.load.manifest, id=self.survey.fingerprint)

    @cached_property
    def snapshot(self) -> Snapshot:
        """A network on this machine if one is the same, or else a copy read from the server."""
        manifest = self.manifest
        for name in network_names():
            with suppress(LexpathError):
                snapshot = open_snapshot(network_folder(name))
                if snapshot and snapshot.manifest.id == manifest.id:
                    return Snapshot(snapshot.arrays, manifest)
        return Snapshot(kept(self.connection, "snapshot", manifest.id, self._copy), manifest)

    def parts_of_speech(self, words: list[str]) -> dict[str, str]:
        """For each word, a letter for each part of speech among its synsets."""
        rows = self.ask("synsets", ids=words) if words else []
        found = {id: set(map(pos_of_synset, synsets)) for id, synsets in rows}
        return {id: "".join(pos for pos in POS if pos in found[id]) for id in found}

    def assume_unedited(self) -> None:
        """Spare a database that is known to hold just what was loaded the comparison with it."""
        self._is_unedited(lambda: True)

    def is_current(self) -> bool:
        return self.watch.survey(exact=True) is self.survey

    def check_not_reloaded(self) -> None:
        """Raise if a load has begun since this state, so that no answer mixes two networks."""
        if self.watch.reloaded(self.survey):
            raise self.changed()

    def changed(self) -> Unavailable:
        return Unavailable(
            f"The network in Neo4j at {self.connection.uri} changed during the query. Ask again."
        )

    def _is_unedited(self, compare: Callable[[], bool]) -> bool:
        tallies = self.survey.tallies.values()
        edges, intact = sum(t.total for t in tallies), sum(t.intact for t in tallies)
        if [len(self.survey.ids), edges] != self.load.totals[:2] or intact < edges:
            return False
        found = kept(
            self.connection,
            "unedited",
            self.survey.fingerprint,
            lambda: {"is": np.array([compare()])},
        )
        return bool(found["is"][0])

    def _matches_the_load(self) -> bool:
        from lexpath.graphdb.contents import read_nodes

        if not read_nodes(self.connection, self.load)["ours"].all():
            return False
        types = [*self.relations, *self.load.facts, "RVS"]
        if len(self.load.totals) < 4:  # format 1 has only the sum over senses
            types = ["SENSE"]
        totals = self.ask("load_totals", types=sorted(set(types)))[0]
        return all(map(eq, totals, self.load.totals[2:]))

    def _copy(self) -> Mapping[str, Array]:
        from lexpath.graphdb.tables import read_tables

        tables = read_tables(self.connection, self.load)
        if not self.is_current():
            raise self.changed()
        return make_snapshot(tables, self.manifest).arrays
