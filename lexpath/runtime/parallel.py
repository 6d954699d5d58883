"""Spreading a batch over the cores, for kernels that release the interpreter's lock."""

import os
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from contextvars import ContextVar
from functools import cache
from threading import Event, Lock
from typing import Any

from lexpath.errors import InputError

abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)
"""Set by a caller, such as the server, that may stop wanting the result of its work."""
_in_pool = ContextVar("in_pool", default=False)


def stop_if_abandoned() -> None:
    if (event := abandoned.get()) and event.is_set():
        raise CancelledError


def thread_count() -> int:
    """`LEXPATH_THREADS`, or the number of cores that this process may use."""
    chosen = os.environ.get("LEXPATH_THREADS")
    if not chosen:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if not chosen.isdecimal() or int(chosen) < 1:
        raise InputError(f"LEXPATH_THREADS must be a whole number from 1, not {chosen!r}.")
    return int(chosen)


class _PlainProducts:
    """While any thread is in this block, numpy's products start no threads of their own.

    Those would spin between products, on the cores that our own threads need.
    """

    def __init__(self) -> None:
        self._lock, self._users, self._undo = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._undo.enter_context(_blas().limit(limits=1))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._undo.close()


plain_products = _PlainProducts()


@cache
def _blas() -> Any:
    import numpy  # noqa: F401  # only a library that is loaded can be found
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")


def in_slices(work: Callable[[slice], object], count: int, size: int) -> None:
    """Call `work` on each slice of `size` out of `count` items.

    Ctrl-C takes effect between slices. The threads last for one call, so forking stays safe.
    Slices within a slice start no more of them.
    """
    slices = [slice(start, min(start + size, count)) for start in range(0, count, size)]
    threads = min(len(slices), thread_count()) if len(slices) > 1 and not _in_pool.get() else 1
    with plain_products if len(slices) > 1 else nullcontext():
        if threads == 1:
            for part in slices:
                stop_if_abandoned()
                work(part)
            return
        pool = ThreadPoolExecutor(threads, initializer=_in_pool.set, initargs=(True,))
        try:
            for _ in pool.map(work, slices):
                stop_if_abandoned()
        finally:
            pool.shutdown(cancel_futures=True)
