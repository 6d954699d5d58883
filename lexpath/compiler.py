"""Kernels are plain Python until they are needed at speed, so importing one imports no numba."""

from collections.abc import Callable
from functools import cached_property
from threading import Lock
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

import numpy as np

P = ParamSpec("P")
R = TypeVar("R")

_unregistered: list[Callable[..., Any]] = []
_lock = Lock()


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. It belongs in their file, which keys their cache."""
    _unregistered.append(function)
    return function


class Kernel(Generic[P, R]):
    """Decorates a loop over arrays and scalars. A call runs it compiled, without the GIL.

    It may not allocate, since counting references to arrays would take much of its time.
    """

    options: ClassVar[dict[str, Any]] = {"nogil": True, "_nrt": False, "error_model": "numpy"}
    one_question: ClassVar[bool] = False  # set by a process that will answer once and exit

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        return self._compiled(*arguments, **keywords)

    def for_job(self, *, small: bool) -> Callable[P, R]:
        """One small job ends sooner as Python than numba would take to load."""
        return self._interpreted if small and Kernel.one_question else self._compiled

    @cached_property
    def _compiled(self) -> Callable[P, R]:
        from numba import njit
        from numba.extending import register_jitable

        with _lock:
            while _unregistered:
                register_jitable(forceinline=True, **Kernel.options)(_unregistered.pop())
        compiled: Callable[P, R]
        try:
            compiled = njit(cache=True, **self.options)(self._function)
        except RuntimeError:  # there is no folder that numba may write to
            compiled = njit(**self.options)(self._function)
        return compiled

    def _interpreted(self, *arguments: P.args, **_: P.kwargs) -> R:
        function: Callable[..., R] = self._function
        return function(*(a.data if isinstance(a, np.ndarray) else a for a in arguments))


class AllocatingKernel(Kernel[P, R]):
    """A kernel that may make arrays, lists and dicts."""

    options: ClassVar[dict[str, Any]] = Kernel.options | {"_nrt": True}
