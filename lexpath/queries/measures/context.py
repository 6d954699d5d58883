"""One state of a store, with its lexicon and the measures made for it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar

from lexpath.errors import InputError
from lexpath.graph.store import Store
from lexpath.queries.measures import MEASURES, PUBLISHED, available_measures, measure_class
from lexpath.queries.measures.usage import Usage
from lexpath.queries.stores.embedded.store import SnapshotStore
from lexpath.text.lexicon import Lexicon

if TYPE_CHECKING:
    from lexpath.queries.measures.base import Measure

T = TypeVar("T")


class Context:
    """A changed store gets a new context, so measures may remember whatever they read."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.usage = Usage(store)
        self.lexicon = Lexicon(store, store.manifest.irregular, self.usage.inoffensive)
        self._made: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, RLock] = {}

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gave when this key was first asked for, by any thread."""
        if key not in self._made:
            with self._locks.setdefault(key, RLock()):
                if key not in self._made:
                    self._made[key] = make()
        made: T = self._made[key]
        return made

    def measure(self, name: str | None) -> Measure:
        """With no name, the measure that gives each pair its default."""
        if name is not None and name not in MEASURES:
            return self._fitted(name)
        return self.once(name, lambda: measure_class(name)(name or PUBLISHED, self))

    def embedded(self) -> Context:
        """Itself or, if its store is a server, that of the server's snapshot."""
        if isinstance(self.store, SnapshotStore):
            return self
        return self.once(SnapshotStore, lambda: Context(SnapshotStore(self.store.snapshot())))

    def _fitted(self, name: str) -> Measure:
        """Its file is read each time, since a later fit may replace it."""
        from lexpath.queries.measures.model import Learned, saved_model

        if name not in (known := available_measures()):
            raise InputError(f"Unknown measure {name!r}. The measures are: {', '.join(known)}.")
        model = saved_model(name)
        with self._locks.setdefault(name, RLock()):
            earlier = self._made.get(name)
            if not (isinstance(earlier, Learned) and earlier.model == model):
                self._made[name] = measure_class(model.like)(name, self, model)
            measure: Measure = self._made[name]
            return measure
