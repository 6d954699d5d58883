"""Write lexpath/data/anchors.tsv. Run it after a change to the supplement or to the facts.

Usage: python scripts/anchor_senses.py
"""

import csv

import pandas as pd

from lexpath.loader.sources.shipped import digests, is_pinned, supplement_rows
from lexpath.loader.sources.wordnet import read_wordnet
from lexpath.storage.home import SHIPPED
from lexpath.text.words import word_id


def main() -> None:
    nodes, edges = read_wordnet(None).tables
    senses = edges[edges["rank"] > 0].merge(nodes, left_on="target", right_on="id")
    senses.index = senses["source"] + "#" + senses["pos"] + "#" + senses["rank"].astype(str)
    facts = pd.read_csv(SHIPPED / "facts.tsv", sep="\t", quoting=csv.QUOTE_NONE)
    targets = [row.target for row in supplement_rows() if is_pinned(row.target)]
    pins = sorted({*targets, *facts["source"], *facts["target"]})
    found = senses.loc[list(map(word_id, pins))]
    anchors = found.assign(pin=pins, digest=digests(found))
    anchors[["pin", "id", "digest"]].to_csv(
        SHIPPED / "anchors.tsv", sep="\t", index=False, quoting=csv.QUOTE_NONE, lineterminator="\n"
    )


if __name__ == "__main__":
    main()
