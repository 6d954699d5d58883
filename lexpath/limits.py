"""The stated limits of size. Each is checked before any work is done."""

from dataclasses import dataclass

from lexpath.errors import InputError, LimitExceeded


@dataclass(frozen=True)
class Limit:
    most: int
    what: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise LimitExceeded(f"The limit is {self.most:,} {self.what}; this has {amount:,}.")

    def check_count(self, count: int, least: int = 1) -> None:
        """For a number that the caller chose."""
        if not hasattr(count, "__index__") or count < least:
            raise InputError(f"Ask for a whole number of {self.what} from {least}, not {count!r}.")
        self.check(count)


WORD_LENGTH = Limit(500, "characters in a word or phrase")
TEXT_LENGTH = Limit(100_000, "characters in a text")
PATHS = Limit(20, "paths")
NEIGHBOURS = Limit(10_000, "neighbours")
OPTIONS = Limit(10_000, "options")
MATRIX_CELLS = Limit(100_000_000, "cells in a matrix")
CANDIDATES = Limit(1_000_000, "candidates")
ADDITIONS = Limit(1_000_000, "added rows")
WORDNET_BYTES = Limit(500_000_000, "bytes in a file of a wordnet")
