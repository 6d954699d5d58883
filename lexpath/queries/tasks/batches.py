"""Many scores at once, with the cause of each that is missing. These are the JSON of HTTP."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice

import numpy as np

from lexpath import limits
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.word_measure import WordMeasure
from lexpath.results import Provenance
from lexpath.runtime.types import Floats
from lexpath.text.terms import Term
from lexpath.text.words import word_id

# A status is one of these, and after a colon the text that it is about.
OK, EMPTY, UNKNOWN, SPLIT = "ok", "empty", "unknown", "content words"
UNKNOWN_LISTED = 100
_LONGEST_PHRASE = 3
_BLOCK_CELLS = 4_000_000


@dataclass(frozen=True, slots=True)
class Scores:
    measure: str
    network: Provenance
    scores: Floats  # NaN, or null, for a pair that is empty or has an unknown word
    unscored: int
    unknown: tuple[str, ...]  # the first few


@dataclass(frozen=True, slots=True)
class Matrix:
    measure: str
    network: Provenance
    rows: Sequence[str]
    columns: Sequence[str]
    scores: Floats
    unknown: tuple[str, ...]


def score_pairs(measure: Measure, pairs: Sequence[tuple[str, str]]) -> Scores:
    scores = measure.scores(pairs)
    missing = list(compress(pairs, np.isnan(scores)))
    unknown = first_unknown(measure, chain.from_iterable(missing))
    return Scores(measure.name, measure.store.manifest.provenance, scores, len(missing), unknown)


def joined(measure: Measure, parts: Sequence[Scores]) -> Scores:
    """As if the pairs of all `parts` had been scored at once."""
    scores = np.concatenate([np.empty(0), *(part.scores for part in parts)])
    unknown = tuple(dict.fromkeys(chain.from_iterable(part.unknown for part in parts)))
    network, unscored = measure.store.manifest.provenance, sum(part.unscored for part in parts)
    return Scores(measure.name, network, scores, unscored, unknown[:UNKNOWN_LISTED])


def score_matrix(
    measure: Measure, rows: Sequence[str], columns: Sequence[str] | None = None
) -> Matrix:
    columns = rows if columns is None else columns
    limits.MATRIX_CELLS.check(len(rows) * len(columns))
    scores, unknown = measure.matrix(rows, columns), first_unknown(measure, [*rows, *columns])
    return Matrix(measure.name, measure.store.manifest.provenance, rows, columns, scores, unknown)


def matrix_rows(measure: Measure, rows: Sequence[str], columns: Sequence[str]) -> Iterator[Floats]:
    """The same scores a row at a time, in bounded memory."""
    height = 1 + _BLOCK_CELLS // max(len(columns), 1)
    for top in range(0, len(rows), height):
        yield from measure.matrix(rows[top : top + height], columns)


def is_text(item: str) -> bool:
    """Whether it is too long to be taken for a word or phrase."""
    return len(item.split(maxsplit=_LONGEST_PHRASE)) > _LONGEST_PHRASE


def are_texts(pairs: Sequence[tuple[str, str]]) -> bool:
    return sum(is_text(a) or is_text(b) for a, b in pairs) > len(pairs) / 2


def first_unknown(measure: Measure, texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(islice(filter(str.strip, measure.unknown(texts)), UNKNOWN_LISTED))


def statuses(measure: Measure, texts: Iterable[str]) -> dict[str, str]:
    """The status of each text that is not OK."""
    distinct = list(dict.fromkeys(texts))
    return _split_phrases(measure, distinct) | _failures(measure, distinct)


def pair_statuses(measure: Measure, pairs: Sequence[tuple[str, str]], scores: Floats) -> list[str]:
    missing = np.isnan(scores).tolist()
    failed = _failures(measure, chain.from_iterable(compress(pairs, missing)))
    split = _split_phrases(measure, chain.from_iterable(pairs))
    return [
        failed.get(a) or failed[b] if is_missing else split.get(a) or split.get(b, OK)
        for (a, b), is_missing in zip(pairs, missing, strict=True)
    ]


def _failures(measure: Measure, texts: Iterable[str]) -> dict[str, str]:
    failed = measure.unknown(texts)
    return {text: f"{UNKNOWN}: {text:.80}" if text.strip() else EMPTY for text in failed}


def _split_phrases(measure: Measure, texts: Iterable[str]) -> dict[str, str]:
    """The phrases that are no entry, so that their content words stand for them."""
    if not isinstance(measure, WordMeasure):
        return {}
    lexicon = measure.lexicon
    return {
        text: f"{SPLIT}: {text:.80}"
        for text, terms in lexicon.phrases(text for text in texts if not text.isalpha()).items()
        if len(terms) > 1 or (terms and not _spells(text, terms[0]) and lexicon.fallback_note(text))
    }


def _spells(text: str, term: Term) -> bool:
    return word_id(text) == term.words[0]
