"""Candidates that are prepared once, and matched many times."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import compress
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from lexpath import __version__, limits
from lexpath.api.arguments import columns_of, texts_of
from lexpath.errors import InputError
from lexpath.queries.measures.best import Best
from lexpath.queries.tasks import matching
from lexpath.queries.tasks.encoding import encode_in_parts, encoding_key
from lexpath.queries.tasks.matching import Matches, QueryMatches
from lexpath.queries.tasks.shortlist import Shortlist, best_of, text_vectors, word_vectors
from lexpath.storage.indexes import StoredCandidates, read_candidates, write_candidates

if TYPE_CHECKING:
    import pandas as pd

    from lexpath.api.network import Network

log = logging.getLogger(__name__)


class Index:
    """Made by `Network.index` or `Network.open_index`. It is safe to share between threads."""

    def __init__(self, network: Network, name: str | None = None) -> None:
        self._network, self._lock = network, RLock()
        self._best = best = best_of(network.context)
        self._shortlist: Shortlist | None = None
        self._save: Path | None = None
        if name is None:
            self._rows = StoredCandidates([], {}, text_vectors([]), word_vectors(best, []))
            return
        rows, makers, self._save = read_candidates(name)
        if changed := [key for key, now in _makers(best, rows).items() if makers.get(key) != now]:
            log.warning(
                "The index %r was made with another %s, so its vectors are being made again. "
                "`lexpath index --name %s` saves them.",
                *(name, " and ".join(changed), name),
            )
            encoded = encode_in_parts(rows.texts) if "encoder" in changed else rows.encoded
            rows = rows._replace(encoded=encoded, embedded=word_vectors(best, rows.texts))
        self._rows = rows

    @property
    def candidates(self) -> Sequence[str]:
        """In the order of `candidate_index`."""
        return self._rows.texts

    @property
    def columns(self) -> Mapping[str, Sequence[Any]]:
        """The candidates' other columns."""
        return self._rows.columns

    def __len__(self) -> int:
        return len(self._rows.texts)

    def add(
        self,
        candidates: Iterable[str],
        columns: Mapping[str, Iterable[Any]] | None = None,
        *,
        executor: Executor | None = None,
    ) -> Self:
        """Add rows after the others.

        Args:
            candidates: Words or texts, or a DataFrame, whose other columns are kept.
            columns: Other columns by name, each with a cell for each candidate.
            executor: What encodes them, such as a process pool or a Dask client.
        """
        texts = texts_of(candidates, "candidates")
        cells = columns_of(candidates, columns or {}, len(texts))
        limits.CANDIDATES.check(len(self) + len(texts))
        limits.TEXT_LENGTH.check(max(map(len, texts), default=0))
        encoded = encode_in_parts(texts, executor)
        with self._lock:
            old = self._current()
            joined = {
                name: old.columns.get(name, [None] * len(old.texts))
                + cells.get(name, [None] * len(texts))
                for name in old.columns | cells
            }
            embedded = np.vstack([old.embedded, word_vectors(self._best, texts)])
            encoded = np.vstack([old.encoded, encoded]) if old.texts else encoded
            self._rows = StoredCandidates(old.texts + texts, joined, encoded, embedded)
            self._shortlist = None
        return self

    def remove(self, candidates: Iterable[str]) -> Self:
        """Remove each row that holds one of these. The rows after it move up.

        Args:
            candidates: Words or texts, spelt as in the index.
        """
        unwanted = set(texts_of(candidates, "candidates"))
        with self._lock:
            texts, columns, encoded, embedded = self._rows
            if lacking := unwanted.difference(texts):
                raise InputError(f"The index lacks {min(lacking)!r:.80}, so nothing was removed.")
            kept = [text not in unwanted for text in texts]
            columns = {name: list(compress(cells, kept)) for name, cells in columns.items()}
            texts = list(compress(texts, kept))
            self._rows = StoredCandidates(texts, columns, encoded[kept], embedded[kept])
            self._shortlist = None
        return self

    def save(self, name: str) -> None:
        """Keep it in the home folder, in place of any index of that name.

        Args:
            name: Up to 64 letters, digits, dots, dashes or underscores.
        """
        with self._lock:
            rows = self._current()
            self._save = write_candidates(name, rows, _makers(self._best, rows), self._save)

    def match(self, queries: Iterable[str], n: int = 1, *, min_score: float = 0.0) -> pd.DataFrame:
        """As `Network.match`, with the candidates' other columns.

        Args:
            queries: The words or texts that need a match.
            n: How many matches for each query.
            min_score: Leave out matches that score less.
        """
        with self._lock:
            found, columns = self.match_rows(queries, n, min_score=min_score), self.columns
        return matching.frame_of(self._best, found, columns)

    def match_report(
        self, queries: Iterable[str], n: int = 1, *, min_score: float = 0.0
    ) -> Matches:
        """As `match`, with each match's whole explanation, as HTTP gives them."""
        texts = texts_of(queries, "queries")
        matching.check_json_size(len(texts), len(self), n)
        results = tuple(self.match_rows(texts, n, min_score=min_score))
        return Matches(self._best.name, self._best.store.manifest.provenance, results, ())

    def match_rows(
        self, queries: Iterable[str], n: int = 1, *, min_score: float = 0.0
    ) -> Iterator[QueryMatches]:
        """As `match_report`, one query at a time, in bounded memory."""
        texts = texts_of(queries, "queries")
        with self._lock:
            shortlist, columns = self.shortlist, self.columns
        best, candidates = shortlist.best, shortlist.candidates
        results = matching.each_match(best, texts, candidates, n, min_score, shortlist)
        return (_with_columns(found, columns) for found in results)

    @property
    def shortlist(self) -> Shortlist:
        with self._lock:
            rows = self._current()
            if self._shortlist is None:
                self._shortlist = Shortlist(self._best, rows.texts, rows.encoded, rows.embedded)
            return self._shortlist

    def _current(self) -> StoredCandidates:
        """The rows, with the vectors of the network as it is now."""
        if (best := best_of(self._network.context)) is not self._best:
            self._rows = self._rows._replace(embedded=word_vectors(best, self._rows.texts))
            self._best, self._shortlist = best, None
        return self._rows

    def __repr__(self) -> str:
        return f"<lexpath.Index of {len(self):,} candidates>"


def _makers(best: Best, rows: StoredCandidates) -> dict[str, str]:
    network = best.store.manifest.provenance.id
    return {"network": network, "encoder": encoding_key(rows.texts), "release": __version__}


def _with_columns(found: QueryMatches, columns: Mapping[str, Sequence[Any]]) -> QueryMatches:
    for match in found.matches:
        match.columns.update({name: cells[match.index] for name, cells in columns.items()})
    return found
