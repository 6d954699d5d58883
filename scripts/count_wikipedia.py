"""Make the shipped table of counts from the ten Wikipedia files that docs/corpus.md describes.

python scripts/count_wikipedia.py FOLDER
"""

import sys
from pathlib import Path

import lexpath
from lexpath.graph.manifest import SHIPPED_CORPUS
from lexpath.loader.counting import count_corpus
from lexpath.storage.counts import corpus_file, open_corpus, write_corpus

if __name__ == "__main__":
    files = [Path(sys.argv[1], f"enwiki-2015-{shard}.jsonl.xz") for shard in range(10)]
    id = count_corpus(files, lexpath.open().context.lexicon)
    table = corpus_file(SHIPPED_CORPUS)
    write_corpus(open_corpus(id), table, effort=19)
    print(f"{table}: {table.stat().st_size:,} bytes, checksum {id}")
