"""List the frequent English words that a network lacks: `python scripts/missing_words.py`.

The single words of lexpath/data/supplement.tsv were chosen by reading this list for WordNet alone
(`lexpath build --bare`) from the top, and passing over personal names, typos and obscenities.
On the default network it shows what is still missing. It needs the package wordfreq.
"""

import argparse

import wordfreq

import lexpath
from lexpath.text.stopwords import STOP_WORDS


def missing_words(network: lexpath.Network, top: int) -> list[tuple[int, str]]:
    """The rank and spelling of each of the `top` commonest words that has no entry in any form."""
    ranked = [
        (rank, word)
        for rank, word in enumerate(wordfreq.top_n_list("en", top), start=1)
        if word.isascii() and word.isalpha() and len(word) > 2 and word not in STOP_WORDS
    ]
    entries = network.context.lexicon.entries(word for _, word in ranked)
    return [(rank, word) for rank, word in ranked if entries[word] is None]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="List frequent words that a network lacks.")
    parser.add_argument("--network", default="default", help="the network's name")
    parser.add_argument("--top", type=int, default=75_000, help="how many words to look at")
    options = parser.parse_args()
    with lexpath.open(network=options.network) as network:
        for rank, word in missing_words(network, options.top):
            print(rank, word, sep="\t")
