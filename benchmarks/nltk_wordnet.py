"""NLTK's reader on the wordnet that lexpath downloads, as a peer and as a reference."""

import warnings
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexpath.loader.sources.wordnet import wordnet_files


class Reader(WordNetCorpusReader):
    def map_wn(self, version=""):
        """NLTK would load WordNet 3.0 here, for other languages."""


@contextmanager
def nltk_reader(path):
    """NLTK reads only private files in a folder on its data path, so it is given a copy."""
    lexnames = "".join(f"{number} file 0\n" for number in range(100)).encode()
    with TemporaryDirectory(prefix="lexpath-", ignore_cleanup_errors=True) as folder:
        for name, content in {"lexnames": lexnames, **wordnet_files(path)}.items():
            Path(folder, name).touch(0o600)
            Path(folder, name).write_bytes(content)
        nltk.data.path.append(folder)
        try:
            with warnings.catch_warnings(action="ignore"):
                reader = Reader(folder, None)
            yield reader
        finally:
            nltk.data.path.remove(folder)
