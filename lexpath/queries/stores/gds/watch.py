"""Keeps the survey of a database up to date, without surveying it for every write of its users.

A bookmark says that something was written, and Neo4j's counts say whether nodes or relationships
of the network came or went. Only a survey finds a changed property. In a busy database, surveys
therefore run in the background, and queries use the last one for a few seconds.
"""

import os
import secrets
from collections import Counter
from contextlib import nullcontext, suppress
from functools import lru_cache
from threading import Lock, Thread
from time import monotonic
from typing import Any, NamedTuple

from lexpath.errors import LexpathError
from lexpath.graph.manifest import digest
from lexpath.graphdb.connection import Connection, Refused, cypher
from lexpath.graphdb.schema import finished_load
from lexpath.queries.stores.gds.survey import LARGE, Counts, Survey, kept, read_counts, surveyed
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array

LAG = 1.0  # seconds. A busy database's survey is used this long, and three times as long as it took
_PAUSE = 0.5  # between surveys in the background, at least
_BUSY = 2  # surveys in a row that writes called for, and that found nothing new
_QUICKEST_RESTART = 1.0
_QUICKEST_HOSTED_RESTORE = 30.0


class Version(NamedTuple):
    """Of a whole database. A restored backup repeats bookmarks, but on another run."""

    run: str
    bookmark: str


class Glance(NamedTuple):
    """What can be read of a database in an instant."""

    load_mark: list[Any]
    counts: Counts | None


class Look(NamedTuple):
    """A survey, and the database as it was just before."""

    version: Version
    glance: Glance
    survey: Survey
    began: float
    ended: float
    in_vain: int

    @property
    def next_is_due(self) -> float:
        """The server rests as long as it worked, so that most queries have it to themselves."""
        return self.ended + max(_PAUSE, self.ended - self.began)

    @property
    def expires(self) -> float:
        return self.began + LAG + 3 * (self.ended - self.began)


class Watch:
    """Safe to share between threads, and to use after a fork."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._last: Look | None = None
        self._locks: dict[int, Lock] = {}
        self._background = Thread()
        self._glance = lru_cache(1)(
            lambda _version: Glance(self._load_mark(), read_counts(connection))
        )
        self._run, self._heard, self._longest_silence = "", -float("inf"), 0.0

    def survey(self, *, exact: bool = False) -> Survey:
        """The same object until the network changes. `exact` allows a busy database no lag."""
        asked = monotonic()
        if survey := self._standing(asked, exact):
            return survey
        with self._locks.setdefault(os.getpid(), Lock()):
            return self._standing(asked, exact) or self._look()

    def reloaded(self, survey: Survey) -> bool:
        """Whether a load has begun since the survey."""
        last = self._last
        if last and last.survey is survey and last.glance.load_mark == self._load_mark():
            return False
        return finished_load(self.connection) != survey.load

    def close(self) -> None:
        if self._background.is_alive():
            self._background.join()
        self.connection.close()

    def _standing(self, asked: float, exact: bool) -> Survey | None:
        """The last survey, if it may answer."""
        if not (last := self._last):
            return None
        if last.began >= asked or (version := self._version()) == last.version:
            return last.survey
        if exact or last.in_vain < _BUSY or asked > last.expires or version.run != last.version.run:
            return None
        if _shows_an_edit(last.glance, self._glance(version)):
            return None
        if asked > last.next_is_due and not self._background.is_alive():
            thread = self._background = Thread(target=self._refresh, daemon=True)
            thread.start()
        return last.survey

    def _refresh(self) -> None:
        with suppress(LexpathError):  # the next query that needs a survey meets the error itself
            self.survey(exact=True)

    def _look(self) -> Survey:
        last, began, version = self._last, monotonic(), self._version()
        glance, load = self._glance(version), finished_load(self.connection)

        def arrays() -> dict[str, Array]:
            is_news = load.totals[1] > LARGE and not (last and last.in_vain >= _BUSY)
            with progress("Looking for edits in Neo4j") if is_news else nullcontext():
                return surveyed(self.connection, load, glance.counts, last and last.survey)

        survey = Survey(
            load, arrays() if last else kept(self.connection, "survey", digest(version), arrays)
        )
        in_vain = 0
        if last and _is_the_same(survey, last.survey):
            survey, in_vain = last.survey, 1 + last.in_vain * (began < last.expires)
        if self._version() != version:  # writes come faster than surveys
            in_vain = _BUSY
        self._last = Look(version, glance, survey, began, monotonic(), in_vain)
        return survey

    def _version(self) -> Version:
        asked = monotonic()
        with self.connection.session() as session:
            session.run("RETURN 1").consume()
            # A bookmark names the last committed transaction, which nothing else does on Community.
            bookmark = " ".join(sorted(session.last_bookmarks().raw_values))
        if monotonic() - self._heard > self._longest_silence:  # it may have restarted meanwhile
            try:
                self._run = str(self.connection.row(cypher(__package__, "started"))[0])
                self._longest_silence = _QUICKEST_RESTART
            except Refused:
                self._run, self._longest_silence = secrets.token_hex(), _QUICKEST_HOSTED_RESTORE
        self._heard = asked
        return Version(self._run, bookmark)

    def _load_mark(self) -> list[Any]:
        return self.connection.rows(cypher(__package__, "load_mark"))


def _is_the_same(a: Survey, b: Survey) -> bool:
    return (a.fingerprint, a.unshared, a.has_gds) == (b.fingerprint, b.unshared, b.has_gds)


def _shows_an_edit(before: Glance, after: Glance) -> bool:
    """A node of the network counts under two labels, and so does each end of a relationship."""
    if before.counts is None or after.counts is None or before.load_mark != after.load_mark:
        return True
    moved = {key for key, _ in before.counts.items() ^ after.counts.items()}
    places = {place for place, labels in Counter(key[:2] for key in moved).items() if labels > 1}
    return ("", "node") in places or any(
        type and place == "start" and (type, "end") in places for type, place in places
    )
