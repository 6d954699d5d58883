"""One state of a store, with its lexicon and the measures made for it."""

from __future__ import annotations

from threading import RLock
from typing import TYPE_CHECKING

from lexpath.errors import InputError
from lexpath.graph.store import Store
from lexpath.queries.measures import MEASURES, PUBLISHED, available_measures, measure_class
from lexpath.queries.measures.usage import Usage
from lexpath.text.lexicon import Lexicon

if TYPE_CHECKING:
    from lexpath.queries.measures.base import Measure


class Context:
    """A changed store gets a new context, so measures may remember whatever they read."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.usage = Usage(store)
        self.lexicon = Lexicon(store, store.manifest.irregular, self.usage.inoffensive)
        self._measures: dict[str | None, Measure] = {}
        self._locks: dict[str | None, RLock] = {}

    def measure(self, name: str | None) -> Measure:
        """With no name, the measure that gives each pair its default."""
        if name is not None and name not in MEASURES:
            return self._fitted(name)
        if name not in self._measures:
            with self._locks.setdefault(name, RLock()):
                if name not in self._measures:
                    self._measures[name] = measure_class(name)(name or PUBLISHED, self)
        return self._measures[name]

    def _fitted(self, name: str) -> Measure:
        """Its file is read each time, since a later fit may replace it."""
        from lexpath.queries.measures.model import Learned, saved_model

        if name not in (known := available_measures()):
            raise InputError(f"Unknown measure {name!r}. The measures are: {', '.join(known)}.")
        model = saved_model(name)
        with self._locks.setdefault(name, RLock()):
            earlier: object = self._measures.get(name)
            if not (isinstance(earlier, Learned) and earlier.model == model):
                self._measures[name] = measure_class(model.like)(name, self, model)
            return self._measures[name]
