"""Word vectors from a corpus's counts: positive PMI, reduced by a randomised SVD."""

from collections.abc import Mapping

import numpy as np
from scipy.linalg import qr
from scipy.sparse import csr_array, diags_array

from lexpath.graph.strings import Strings
from lexpath.queries.kernels.products import DIMENSIONS
from lexpath.queries.measures.learned.evidence.vectors import as_bytes, unit
from lexpath.runtime.progress import progress
from lexpath.runtime.types import Array, Floats
from lexpath.storage.cache import derived
from lexpath.storage.counts import Corpus, open_corpus

_CONTEXTS = 12_000  # the commonest words, by whose company all words are known
_CORE = 25_000  # the commonest words, which alone settle the axes
_SPARE_AXES = 32
_PASSES = 2
_WHITENING = 0.75  # the power of its singular value by which an axis is divided
_BLOCK = 8_192


def corpus_vectors(id: str) -> Mapping[str, Array]:
    """The "vectors", "frequencies" and packed "words" of a corpus."""

    def prepare() -> dict[str, Array]:
        with progress("Learning word vectors from the corpus"):
            corpus = open_corpus(id)
            pmi = _positive_pmi(corpus)
            axes = _axes(pmi[:_CORE])
            blocks = (pmi[start : start + _BLOCK] for start in range(0, pmi.shape[0], _BLOCK))
            return {
                "vectors": np.concatenate([as_bytes(unit(block @ axes)) for block in blocks]),
                "frequencies": corpus.frequencies,
                **Strings.pack("words", corpus.words),
            }

    return derived(id, "vectors", prepare)


def _positive_pmi(corpus: Corpus) -> csr_array:
    """Discounted by n / (n + 1), since PMI flatters a pair that met once or twice."""
    pmi = corpus.pairs()[:, :_CONTEXTS].astype(np.float32)
    shares = (corpus.frequencies / corpus.frequencies.sum()).astype(np.float32)
    expected = 2 * corpus.meetings * np.repeat(shares, np.diff(pmi.indptr)) * shares[pmi.indices]
    pmi.data = np.maximum(np.log(pmi.data / expected), 0) * pmi.data / (pmi.data + 1)
    pmi.eliminate_zeros()
    return pmi


def _axes(pmi: csr_array) -> Floats:
    """The leading right singular vectors, weighted. A small corpus leaves the last ones zero."""
    lengths = np.sqrt(pmi.power(2).sum(axis=1))
    pmi = csr_array(diags_array(1 / np.maximum(lengths, 1e-6)) @ pmi)
    shape = pmi.shape[1], DIMENSIONS + _SPARE_AXES
    basis = np.random.default_rng(0).standard_normal(shape, np.float32)
    for _ in range(_PASSES):
        basis = qr(pmi.T @ (pmi @ basis), mode="economic", check_finite=False)[0]
    image = pmi @ basis
    squares, turns = np.linalg.eigh((image.T @ image).astype(float))
    # The first axis tells only how common a word is.
    kept = np.flatnonzero(squares > 1e-4)[::-1][1 : DIMENSIONS + 1]
    axes = np.zeros((pmi.shape[1], DIMENSIONS), np.float32)
    weights = turns[:, kept] * squares[kept] ** (-_WHITENING / 2)
    axes[:, : len(kept)] = basis @ weights.astype(np.float32)
    return axes
