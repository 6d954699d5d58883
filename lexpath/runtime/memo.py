"""The one bounded cache for questions that are asked about many strings at once."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from lexpath.runtime.parallel import stop_if_abandoned

V = TypeVar("V")
Ask = Callable[[list[str]], Mapping[str, V]]
_AT_ONCE = 20_000
_OVERHEAD = 20  # what an entry counts for, beside the characters of its key


class Memo(Generic[V]):
    """Calls `ask` on batches of the keys that are new. It must answer for each of them.

    It forgets everything once it holds about `most` short keys, or fewer long ones. Threads may
    share it without a lock, since a call under way keeps the answers that it started with.
    """

    def __init__(self, ask: Ask[V], most: int) -> None:
        self._ask = ask
        self._room = most * (_OVERHEAD + 10)
        self._known: dict[str, V] = {}
        self._used = 0

    def __call__(self, keys: Iterable[str]) -> dict[str, V]:
        """The answer for each distinct key, in the order given."""
        distinct = dict.fromkeys(keys)
        known = self.learn(distinct, self._ask)
        return {key: known[key] for key in distinct}

    def learn(self, keys: Iterable[str], ask: Ask[V]) -> Mapping[str, V]:
        """All that is known, after asking about the new keys. This `ask` may be a quicker one."""
        if self._used > self._room:
            self._known, self._used = {}, 0
        known = self._known
        if new := [key for key in keys if key not in known]:
            for start in range(0, len(new), _AT_ONCE):
                stop_if_abandoned()
                known.update(ask(new[start : start + _AT_ONCE]))
            self._used += sum(map(len, new)) + _OVERHEAD * len(new)
        return known

    def one(self, key: str) -> V:
        try:
            return self._known[key]
        except KeyError:
            return self([key])[key]
