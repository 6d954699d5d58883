"""One state of a store, with its lexicon and the measures made for it."""

from __future__ import annotations

from importlib import import_module
from threading import RLock
from typing import TYPE_CHECKING

from lexpath.errors import InputError
from lexpath.lexicon import Lexicon
from lexpath.queries.measures import available_measures
from lexpath.store import Store

if TYPE_CHECKING:
    from lexpath.queries.measures.base import Measure


class Context:
    """A changed store gets a new context, so measures may remember whatever they read."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.lexicon = Lexicon(store, store.manifest.irregular)
        self._measures: dict[str, Measure] = {}
        self._locks: dict[str, RLock] = {}

    def measure(self, name: str) -> Measure:
        if name not in self._measures:
            known = available_measures()
            if name not in known:
                raise InputError(f"Unknown measure {name!r}. The measures are: {', '.join(known)}.")
            with self._locks.setdefault(name, RLock()):
                if name not in self._measures:
                    module, _, kind = known[name].where.partition(":")
                    made = getattr(import_module(f"lexpath.queries.measures.{module}"), kind)
                    self._measures[name] = made(name, self)
        return self._measures[name]
