"""Kernels are plain Python until they are needed at speed, so importing one imports no numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property
from threading import Lock
from typing import Any, ClassVar, Generic, ParamSpec, TypeVar

import numpy as np

from lexpath.runtime.types import Array

P = ParamSpec("P")
R = TypeVar("R")

_unregistered: list[Callable[..., Any]] = []
_lock = Lock()
_one_question = ContextVar("one_question", default=False)


@contextmanager
def one_question() -> Iterator[None]:
    """Within this block, small jobs run as plain Python, which ends before numba could load."""
    token = _one_question.set(True)
    try:
        yield
    finally:
        _one_question.reset(token)


def helper(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function that kernels call. It belongs in their file, which keys their cache."""
    _unregistered.append(function)
    return function


def prefetch(array: Array, place: int) -> None:
    """In a kernel, start to fetch a cell that will soon be read. The place need not exist."""


@cache
def _compile_prefetch() -> None:
    from llvmlite import ir
    from numba import types
    from numba.core.cgutils import get_or_insert_function, int32_t, voidptr_t
    from numba.extending import lower_builtin, type_callable

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        place = context.cast(builder, arguments[1], signature.args[1], types.intp)
        cell = builder.bitcast(builder.gep(array.data, [place]), voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [voidptr_t, *[int32_t] * 3])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [cell, *map(int32_t, (0, 3, 1))])  # to read, into every data cache
        return context.get_dummy_value()

    type_callable(prefetch)(lambda _: lambda array, place: types.none)
    lower_builtin(prefetch, types.Array, types.Integer)(emit)


class Kernel(Generic[P, R]):
    """Decorates a loop over arrays and scalars. A call runs it compiled, without the GIL.

    It may not allocate, since counting references to arrays would take much of its time.
    """

    options: ClassVar[dict[str, Any]] = {"nogil": True, "_nrt": False, "error_model": "numpy"}

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> R:
        return self._compiled(*arguments, **keywords)

    def for_job(self, *, small: bool) -> Callable[P, R]:
        """Compiled, unless the job is small and within `one_question`."""
        return self._interpreted if small and _one_question.get() else self._compiled

    @cached_property
    def _compiled(self) -> Callable[P, R]:
        from numba import njit
        from numba.extending import register_jitable

        with _lock:
            _compile_prefetch()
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
