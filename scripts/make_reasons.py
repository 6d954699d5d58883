"""Make the data that reasons use: lexpath/data/meetings and lexpath/data/nouns.tsv.

Usage: python -m scripts.make_reasons WIKIPEDIA.jsonl.xz...

The articles of Wikipedia only show which nouns take "a". The meetings come from the shipped counts.
"""

import shutil
import sys
from collections import Counter
from pathlib import Path

import lexpath
from lexpath.graph.manifest import SHIPPED_CORPUS
from lexpath.queries.reasons.meetings import FOLDER, FORMAT, meeting_arrays
from lexpath.storage.arrays import write_arrays
from lexpath.storage.counts import open_corpus
from lexpath.storage.home import SHIPPED
from scripts.facts.english import count_usage, is_plural


def use_of(noun: str, usage: Counter) -> str | None:
    """None where the articles say too little."""
    counted, definite, bare = (usage[article, noun] for article in ("a", "the", ""))
    if noun.endswith(("s", "people", "cattle")) and is_plural(noun):
        return "plural"
    counted += sum(usage[article, noun + end] for article in ("the", "") for end in ("s", "es")) / 4
    if counted + bare < 3:
        return None
    if 2 * counted >= bare:
        return "count"
    return "either" if 15 * counted + definite / 2 + 5 >= bare else "mass"


if __name__ == "__main__":
    shutil.rmtree(FOLDER, ignore_errors=True)
    usage, store = count_usage(list(map(Path, sys.argv[1:]))), lexpath.open().context.store
    words = set(filter(str.isalpha, store.words()))
    write_arrays(FOLDER, FORMAT, meeting_arrays(open_corpus(SHIPPED_CORPUS), words.__contains__))
    seen = store.senses(sorted({noun for _, noun in usage}))
    nouns = [w for w, senses in seen.items() if any(w in s.synset.lemmas for s in senses[:3])]
    rows = [(w, use) for w in nouns if seen[w][0].pos == "n" and (use := use_of(w, usage))]
    lines = (f"{noun}\t{use}\n" for noun, use in [("noun", "use"), *rows])
    (SHIPPED / "nouns.tsv").write_text("".join(lines), "utf-8")
