"""Shards merged into the counts of one corpus."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from lexpath.errors import InputError
from lexpath.graph.strings import Strings
from lexpath.loader.counting.pairs import MeetingFiles, Sentences
from lexpath.loader.counting.shards import FORMAT, SHORTEST
from lexpath.runtime.progress import progress
from lexpath.storage.arrays import read_arrays
from lexpath.storage.counts import Corpus
from lexpath.text.lexicon import Lexicon

MOST_FORMS = 1_000_000
MOST_OTHER_WORDS = 30_000  # those that the network lacks
MOST_PAIRS = 9_000_000
RUN_WORDS = 3_000_000


def merge(shards: Sequence[Path], lexicon: Lexicon, scratch: Path) -> Corpus:
    """Read one shard at a time. `scratch` is an empty folder."""
    words, numbers = _vocabulary(_form_counts(shards), lexicon)
    meetings = MeetingFiles(_runs(shards, numbers), len(words), scratch)
    pairs = meetings.pairs(MOST_PAIRS)
    if not len(pairs):
        raise InputError(
            f"The corpus has nothing to count: no sentence of {SHORTEST} or more words has two "
            "different content words."
        )
    starts = np.searchsorted(pairs["word"], np.arange(len(words) + 1)).astype(np.int32)
    table = csr_array((pairs["count"].copy(), pairs["partner"].copy(), starts), (len(words),) * 2)
    table.sort_indices()
    totals = meetings.sentences, meetings.total
    return Corpus(words, meetings.frequencies, starts, table.indices, table.data, *totals)


def _runs(shards: Sequence[Path], numbers: dict[str, int]) -> Iterator[Sentences]:
    """The sentences of a few shards at a time, in the corpus's numbers."""
    run: list[Sentences] = []
    with progress("Sorting the sentences", len(shards)) as advance:
        for done, shard in enumerate(shards, 1):
            arrays, _ = read_arrays(shard, FORMAT)
            forms = Strings(arrays, "forms").tolist()
            number = np.fromiter(map(numbers.get, forms, repeat(-1)), np.int32, len(forms))
            run.append(Sentences(arrays["lengths"], number[arrays["words"]]))
            if done == len(shards) or sum(len(part.words) for part in run) >= RUN_WORDS:
                yield Sentences(*map(np.concatenate, zip(*run, strict=True)))
                run = []
            advance(1)


def _form_counts(shards: Sequence[Path]) -> dict[str, int]:
    """Enough to choose the vocabulary by. A huge corpus sheds its rarest forms as it goes."""
    totals: dict[str, int] = {}
    for shard in shards:
        arrays, _ = read_arrays(shard, FORMAT)
        counts = arrays["counts"].tolist()
        for form, count in zip(Strings(arrays, "forms").tolist(), counts, strict=True):
            if count:
                totals[form] = totals.get(form, 0) + count
        if len(totals) > MOST_FORMS:
            totals = dict(Counter(totals).most_common(MOST_FORMS // 2))
    return totals


def _vocabulary(forms: dict[str, int], lexicon: Lexicon) -> tuple[list[str], dict[str, int]]:
    """The words, most frequent first, and the number of each form's word.

    A form that is an entry stays itself, and any other counts as its first base form.
    """
    word_of = _first_bases(list(forms), lexicon)
    others = Counter({form: count for form, count in forms.items() if form not in word_of})
    word_of |= {form: form for form, _ in others.most_common(MOST_OTHER_WORDS)}
    totals: Counter[str] = Counter()
    for form, word in word_of.items():
        totals[word] += forms[form]
    words = sorted(sorted(totals), key=totals.__getitem__, reverse=True)
    numbers = {word: number for number, word in enumerate(words)}
    return words, {form: numbers[word] for form, word in word_of.items()}


def _first_bases(forms: list[str], lexicon: Lexicon, at_once: int = 2_000) -> dict[str, str]:
    bases: dict[str, str] = {}
    with progress("Looking up the words", len(forms)) as advance:
        for start in range(0, len(forms), at_once):
            found = lexicon.base_forms(forms[start : start + at_once])
            bases |= {form: entries[0].id for form, entries in found.items() if entries}
            advance(len(found))
    return bases
