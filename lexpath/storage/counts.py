"""The counts of a corpus: how many sentences hold each word, and each pair of words.

A stored corpus is one Parquet file with a row for each word. It holds figures, and no text.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from xxhash import xxh3_64

from lexpath.errors import DamagedData, Unavailable
from lexpath.graph.manifest import SHIPPED_CORPUS
from lexpath.runtime.types import Array
from lexpath.storage.atomic import replacing
from lexpath.storage.formats import check_version
from lexpath.storage.home import SHIPPED, checked_name, home
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import plain_words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

FORMAT = 1


@dataclass(frozen=True)
class Corpus:
    """Words are numbered from the most frequent down. Each pair is kept under its rarer word."""

    words: list[str]  # a word's id where the network has it, and otherwise its plain form
    frequencies: Array  # Equation 1: the sentences that hold each word
    starts: Array  # the pairs of word w are starts[w] up to starts[w + 1]
    partners: Array  # ascending for each word
    counts: Array  # Equation 2: the sentences that hold both words
    sentences: int
    meetings: int  # the sum of all pair counts, before the least telling pairs were dropped

    def pairs(self) -> csr_array[np.int32]:
        """Equation 3, Wiki-2WV: a row of counts for each word, with a column for each partner."""
        from scipy.sparse import csr_array

        shape = (len(self.words),) * 2
        half = csr_array((self.counts, self.partners, self.starts), shape=shape, dtype=np.int32)
        return csr_array(half + half.T)

    def checksum(self) -> str:
        hasher = xxh3_64(json.dumps([self.words, self.sentences, self.meetings]).encode())
        for array in (self.frequencies, self.starts, self.partners, self.counts):
            hasher.update(array.astype("<u4").data)
        return hasher.hexdigest()


def content_words(text: str) -> list[str]:
    """The words and numbers of a text but its stop words, with no hyphens or possessives."""
    if text.isascii() and text.isalpha() and text.islower():  # as most of a corpus is
        return [] if text in STOP_WORDS else [text]
    parts = (part for token in plain_words(text) for part in token.removesuffix("'s").split("-"))
    return [part for part in parts if part not in STOP_WORDS]


def corpus_file(id: str) -> Path:
    if id == SHIPPED_CORPUS:
        return SHIPPED / f"{id}.parquet"
    return home() / "corpora" / checked_name(id, "corpus") / "counts.parquet"


def shipped_words() -> set[str]:
    """Those of the shipped counts: English words, in their base forms."""
    import pyarrow.parquet as pq

    with pq.ParquetFile(corpus_file(SHIPPED_CORPUS)) as opened:
        return set(opened.read(["word"], use_threads=False)["word"].to_pylist())


def write_corpus(corpus: Corpus, file: Path, effort: int = 3) -> None:
    """Write whole or not at all. `effort` is zstd's level."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    gaps = np.diff(corpus.partners, prepend=np.int32(0))
    firsts = corpus.starts[:-1][np.diff(corpus.starts) > 0]
    gaps[firsts] = corpus.partners[firsts]
    columns = {
        "word": pa.array(corpus.words, pa.string()),
        "frequency": corpus.frequencies,
        "partner_gaps": pa.ListArray.from_arrays(corpus.starts, gaps),
        "counts": pa.ListArray.from_arrays(corpus.starts, corpus.counts),
    }
    about = {
        "version": FORMAT,
        "checksum": corpus.checksum(),
        "totals": [corpus.sentences, corpus.meetings],
    }
    split = ["frequency", "partner_gaps.list.element", "counts.list.element"]
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as draft:
        pq.write_table(
            pa.table(columns, metadata={"lexpath": json.dumps(about)}),
            draft,
            compression="zstd",
            compression_level=effort,
            use_dictionary=False,
            column_encoding=dict.fromkeys(split, "BYTE_STREAM_SPLIT"),
            max_rows_per_page=len(corpus.words),
        )


def open_corpus(id: str) -> Corpus:
    """Read the counts into memory. Keep what you derive from them rather than read them again."""
    import pyarrow as pa

    file = corpus_file(id)
    if not file.is_file():
        raise Unavailable(
            f"The network was built with corpus {id}, but {file} is missing. Copy that file from "
            "the machine that counted it, or count it again with `lexpath build --corpus`."
        )
    try:
        return _read(file)
    except (pa.ArrowException, OSError, LookupError, TypeError, ValueError) as error:
        raise DamagedData(f"{file} is damaged: it is cut off or altered.") from error


def _read(file: Path) -> Corpus:
    import pyarrow.parquet as pq

    with pq.ParquetFile(file) as opened:
        table = opened.read(use_threads=False)  # Arrow's thread pool does not survive a fork
    about = json.loads(table.schema.metadata[b"lexpath"])
    check_version(about["version"], FORMAT, file)
    gaps, counts = (table[name].combine_chunks() for name in ("partner_gaps", "counts"))
    starts = gaps.offsets.to_numpy()
    sums = np.cumsum(np.append(np.int32(0), gaps.values.to_numpy()), dtype=np.int32)  # may wrap
    corpus = Corpus(
        table["word"].to_pylist(),
        table["frequency"].to_numpy(),
        starts,
        sums[1:] - np.repeat(sums[starts[:-1]], np.diff(starts)),
        counts.values.to_numpy(),
        *about["totals"],
    )
    if corpus.checksum() != about["checksum"]:
        raise ValueError("wrong checksum")
    return corpus
