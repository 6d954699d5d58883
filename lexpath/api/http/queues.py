"""Requests take turns on threads, in queues that keep slow work from holding up quick work."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from contextlib import suppress
from threading import Event
from weakref import WeakValueDictionary

from anyio import CancelScope, CapacityLimiter, to_thread
from fastapi import Response
from starlette.types import Receive

from lexpath import limits
from lexpath.api.http.replies import busy
from lexpath.runtime.parallel import abandoned

_BATCHES_AT_ONCE, _SMALL_AT_ONCE = 2, 8
_CLIENT_GONE = 499


class Queue:
    """A few threads, and a bounded number of requests that wait for one."""

    def __init__(self, threads: int, waiting: limits.Limit) -> None:
        self._threads = CapacityLimiter(threads)
        self._waiting = waiting
        self._requests = 0

    async def run(self, work: Callable[[], Response], receive: Receive) -> Response:
        """If the client goes, a waiting request leaves, and a running one soon stops."""
        if self._requests >= self._threads.total_tokens + self._waiting.most:
            raise busy(self._waiting)
        has_begun, is_gone, turn = Event(), Event(), CancelScope()

        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            is_gone.set()
            if not has_begun.is_set():  # or it keeps its place until its thread is free
                turn.cancel()

        def on_thread() -> Response:
            has_begun.set()
            abandoned.set(is_gone)
            return work()

        watcher = asyncio.create_task(watch())
        self._requests += 1
        try:
            with turn, suppress(CancelledError):
                return await to_thread.run_sync(
                    on_thread, limiter=self._threads, abandon_on_cancel=True
                )
            return Response(status_code=_CLIENT_GONE)
        finally:
            self._requests -= 1
            watcher.cancel()
            is_gone.set()  # also when the server is stopping


class Queues:
    """One queue for all batches, and one for each kind of small request that is under way."""

    def __init__(self) -> None:
        self.batches = Queue(_BATCHES_AT_ONCE, limits.WAITING_BATCHES)
        self._small: WeakValueDictionary[Hashable, Queue] = WeakValueDictionary()

    def small(self, kind: Hashable) -> Queue:
        return self._small.setdefault(kind, Queue(_SMALL_AT_ONCE, limits.WAITING_REQUESTS))
