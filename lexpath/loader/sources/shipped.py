"""The supplement of today's words and the everyday facts, as far as a wordnet has their synsets.

Both files name senses of WordNet 3.1 by pins such as key#n#1. The file of anchors has each such
sense's id, and a digest of its words and definition, by which it is found in another wordnet.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from csv import QUOTE_NONE
from functools import cache

import pandas as pd
from xxhash import xxh3_64_hexdigest

from lexpath.graph.manifest import Manifest
from lexpath.graph.tables import CONCEPTNET, EDGE_KEY, SUPPLEMENT, Tables, among, complete
from lexpath.loader.network import reversed_edges
from lexpath.loader.sources.addition_file import Addition, read_additions
from lexpath.loader.sources.additions import with_additions
from lexpath.storage.home import SHIPPED
from lexpath.text.words import word_id

PINNED_IN = "WordNet 3.1"


def anchored_synsets(nodes: pd.DataFrame, wordnet: str) -> dict[str, str]:
    """The id of each pinned sense that is among `nodes`."""
    anchors = _table("anchors")
    if wordnet == PINNED_IN:
        found = anchors[among(anchors["id"], nodes["id"])]
    else:
        synsets = nodes[nodes["kind"] == "synset"]
        synsets = synsets.assign(digest=digests(synsets))
        unique = synsets.drop_duplicates("digest", keep=False)
        found = anchors.drop(columns="id").merge(unique[["digest", "id"]])
    return dict(zip(found["pin"].tolist(), found["id"].tolist(), strict=True))


def digests(synsets: pd.DataFrame) -> pd.Series:
    texts = synsets["pos"] + synsets["label"] + synsets["gloss"]
    return texts.map(lambda text: xxh3_64_hexdigest(text.encode())[:12]).astype("str")


def facts(synsets: Mapping[str, str]) -> Tables:
    """Each fact in both directions. Of two that make the same edge, the first in the file stays."""
    rows = _table("facts")
    rows = rows.assign(source=rows["source"].map(synsets), target=rows["target"].map(synsets))
    rows = rows.dropna().astype("str")
    both = pd.concat([rows, reversed_edges(rows).assign(text=rows["text"])]).sort_index(
        kind="stable"
    )
    return complete(edges=both.drop_duplicates(EDGE_KEY), origin=CONCEPTNET)


def with_supplement(
    tables: Tables,
    manifest: Manifest,
    synsets: Mapping[str, str],
    taken: Collection[tuple[str, str]],
) -> Tables:
    """`taken` are the words, each with a part of speech, for which the user has an entry."""
    rows, reached = supplement_rows(), list(synsets)
    hanging_on = defaultdict(list)
    for row in rows:
        hanging_on[row.target if is_pinned(row.target) else _entry(row.target)].append(row)
    fitting = set()
    for target in reached:  # it grows, since an entry's target may be another entry
        for row in hanging_on.pop(target, ()):
            reached.append(entry := _entry(row.word))
            if tuple(entry.rsplit("#", 1)) not in taken:
                fitting.add(row)
    rows = [
        row._replace(target=synsets.get(row.target, row.target)) for row in rows if row in fitting
    ]
    return with_additions(tables, rows, manifest.irregular, SUPPLEMENT) if rows else tables


@cache
def supplement_rows() -> list[Addition]:
    return read_additions(SHIPPED / "supplement.tsv")


def is_pinned(target: str) -> bool:
    """Whether it is a sense of WordNet, and not an entry of the supplement."""
    return target.count("#") > 1 and target[-1].isdecimal()


@cache
def _entry(text: str) -> str:
    """A word's id and its part of speech, as in tweet#v."""
    return word_id(text if text[-2:-1] == "#" else f"{text}#n")


@cache
def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(SHIPPED / f"{name}.tsv", sep="\t", quoting=QUOTE_NONE, dtype="str")
