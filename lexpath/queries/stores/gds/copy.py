"""A snapshot of a server's graph, for measures that need all of it as arrays."""

from collections.abc import Mapping
from contextlib import suppress

from lexpath.errors import LexpathError
from lexpath.graph.snapshot import Snapshot, make_snapshot
from lexpath.queries.stores.gds.state import State
from lexpath.runtime.types import Array
from lexpath.storage.home import network_folder
from lexpath.storage.networks import FORMAT, network_names, open_snapshot


def snapshot_of(state: State) -> Snapshot:
    """A network on this machine if one is the same, or else the graph as read from the server."""
    manifest = state.manifest
    for name in network_names():
        with suppress(LexpathError):
            snapshot = open_snapshot(network_folder(name))
            if snapshot and snapshot.manifest.id == manifest.id:
                return Snapshot(snapshot.arrays, manifest)

    def read() -> Mapping[str, Array]:
        from lexpath.graphdb.tables import read_tables

        tables = read_tables(state.connection, state.load)
        return make_snapshot(tables, manifest).arrays

    return Snapshot(state.kept(f"snapshot-{FORMAT}", read), manifest)
