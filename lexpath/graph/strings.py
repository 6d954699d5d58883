"""Many strings as arrays, readable one at a time with nothing to load first."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from zlib import crc32

import numpy as np

from lexpath.runtime.types import Array

_PAGE_BITS = 18  # a search starts within the page of hashes that share their other bits


class Strings:
    """A list of strings. Each is stored with a NUL after it, and so may hold none."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        self._text = arrays[f"{name}_text"].data
        self._starts = arrays[f"{name}_starts"].data

    @staticmethod
    def pack(name: str, strings: Iterable[str]) -> dict[str, Array]:
        joined = "".join(string.replace("\0", "\ufffd") + "\0" for string in strings)
        return Strings.of_bytes(name, joined.encode())

    @staticmethod
    def of_bytes(name: str, joined: bytes) -> dict[str, Array]:
        text = np.frombuffer(joined, np.uint8)
        starts = np.append(0, np.flatnonzero(text == 0) + 1).astype(np.uint32)
        return {f"{name}_text": text, f"{name}_starts": starts}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, place: int) -> str:
        return str(self._text[self._starts[place] : self._starts[place + 1] - 1], "utf-8")

    def tolist(self) -> list[str]:
        return str(self._text, "utf-8").split("\0")[:-1]


class HashIndex:
    """Finds the places of a key by its hash. Hashes can collide, so callers check what they get."""

    def __init__(self, arrays: Mapping[str, Array], name: str) -> None:
        self._hashes = arrays[f"{name}_hashes"].data
        self._places = arrays[f"{name}_places"].data
        firsts = np.arange(0, 2**32, 2**_PAGE_BITS).astype(np.uint32)
        self._pages = [*arrays[f"{name}_hashes"].searchsorted(firsts).tolist(), len(self._hashes)]

    @staticmethod
    def pack(name: str, keys: Sequence[str]) -> dict[str, Array]:
        hashes = np.fromiter(map(_hash, keys), np.uint32, len(keys))
        places = np.argsort(hashes, kind="stable").astype(np.int32)
        return {f"{name}_hashes": hashes[places], f"{name}_places": places}

    def candidates(self, key: str) -> Sequence[int]:
        wanted, hashes = _hash(key), self._hashes
        first, end = self._pages[wanted >> _PAGE_BITS : (wanted >> _PAGE_BITS) + 2]
        start = stop = bisect_left(hashes, wanted, first, end)
        while stop < end and hashes[stop] == wanted:
            stop += 1
        return self._places[start:stop]


def _hash(key: str) -> int:
    return crc32(key.encode("utf-8", "replace"))
