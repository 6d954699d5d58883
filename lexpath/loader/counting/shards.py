"""A batch of documents as a shard: its sentences, with each word as a number.

This is the work that an executor spreads. It needs no network and no file, so any worker will do.
"""

import string
from collections import defaultdict
from itertools import count

import numpy as np

from lexpath.graph.strings import Strings
from lexpath.loader.counting.readers import SEPARATOR, Batch
from lexpath.loader.counting.wikitext import prose
from lexpath.runtime.types import Array, Ints
from lexpath.storage.counts import content_words

FORMAT = 1
SHORTEST, LONGEST = 3, 25  # the words of a sentence: all of them, and those with content
LONGEST_WORD = 50

_ENDS_SENTENCE = r"""([.!?]["'\x{201d}\x{2019})\]]*)$"""
_ABBREVIATION = r"^\W*((\pL\.)+|(Mrs?|Ms|Dr|St|Mt|Jr|Sr|Prof|Gen|vs|ca)\.)$"
_LINE_END = b" . "


def make_shard(batch: Batch) -> dict[str, Array]:
    """The distinct "forms", their "counts", and as numbers the "words" of all sentences."""
    import pyarrow as pa
    import pyarrow.compute as pc

    text = batch.text
    if batch.is_wikitext:
        pages = (prose(page.decode()) for page in text.split(SEPARATOR))
        text = "\n".join(pages).encode(errors="replace")
    text = text.replace(b"\n", _LINE_END).replace(SEPARATOR, _LINE_END)
    # What stands between spaces repeats so often that it pays to read each piece only once.
    split = pc.utf8_split_whitespace(pa.array([text], pa.string())).values.dictionary_encode()
    pieces, order = split.dictionary, split.indices.to_numpy()
    bare = pc.ascii_trim(pc.ascii_lower(pieces), string.punctuation).dictionary_encode()
    bare_order = bare.indices.to_numpy()[order]

    numbers: dict[str, int] = defaultdict(count().__next__)
    inside = [
        [numbers[word] for word in content_words(piece) if _is_counted(word)]
        for piece in bare.dictionary.to_pylist()
    ]
    words = pa.array(inside, pa.list_(pa.int32())).take(bare_order)

    ends = pc.and_not(
        pc.match_substring_regex(pieces, _ENDS_SENTENCE),
        pc.match_substring_regex(pieces, _ABBREVIATION),
    )
    bounds = np.r_[0, np.flatnonzero(ends.to_numpy(False)[order]) + 1, len(order)]
    is_word = pc.not_equal(bare.dictionary, "").to_numpy(False)[bare_order]
    is_long = np.diff(np.append(0, is_word.cumsum())[bounds]) >= SHORTEST
    lengths = np.diff(words.offsets.to_numpy()[bounds])
    kept = words.values.to_numpy()[np.repeat(is_long, lengths)]
    return {
        **Strings.pack("forms", numbers),
        "counts": np.bincount(kept, minlength=len(numbers)),
        "words": kept,
        "lengths": _cut(lengths[is_long]),
    }


def _is_counted(word: str) -> bool:
    """Initials and numbers say little about their neighbours."""
    return 1 < len(word) <= LONGEST_WORD and word[0].isalpha()


def _cut(lengths: Ints) -> Array:
    """The lengths of the sentences once each that is too long is cut into equal parts."""
    parts = -(-lengths // LONGEST)
    place = np.arange(parts.sum()) - np.repeat(parts.cumsum() - parts, parts)
    return np.asarray((np.repeat(lengths, parts) + place) // np.repeat(parts, parts), np.uint8)
