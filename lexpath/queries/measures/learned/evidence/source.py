"""What every source of evidence about two terms offers."""

from collections.abc import Sequence
from typing import Protocol

from lexpath.runtime.types import Floats, Ints
from lexpath.text.terms import Term


class Source(Protocol):
    """Values are symmetric, and about 0 for terms that have nothing to do with each other."""

    @property
    def names(self) -> tuple[str, ...]:
        """Of the last axis of what it gives."""

    def pairs(self, terms: Sequence[Term], left: Ints, right: Ints) -> Floats:
        """The values for terms[left[i]] and terms[right[i]]."""

    def grid(self, rows: Sequence[Term], columns: Sequence[Term]) -> Floats:
        """The values for each row and each column."""
