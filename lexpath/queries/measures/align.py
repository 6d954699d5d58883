"""Texts compared by matching each word with its best partner, weighted by how much it tells."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from lexpath.queries.alignment.aligner import Aligner, blocks
from lexpath.queries.alignment.explanation import links
from lexpath.queries.alignment.parameters import MODEL, Parameters
from lexpath.queries.alignment.reader import MOST_WORDS, Reader, Text
from lexpath.queries.alignment.vocabulary import Vocabulary
from lexpath.queries.context import Context
from lexpath.queries.encoder import open_encoder
from lexpath.queries.kernels.alignment import OVERLAP
from lexpath.queries.measures.base import Measure
from lexpath.queries.model import Model, shipped_model
from lexpath.results import Relatedness
from lexpath.types import Array, Floats

_BATCH_LETTERS = 2_000_000
_ROW_WORDS, _COLUMN_WORDS = 2_000, 30_000
_REMEMBERED_VECTORS = 50_000
_VECTOR_STEPS = 2**20


class Align(Measure):
    def __init__(self, name: str, context: Context, model: Model | None = None) -> None:
        super().__init__(name, context)
        self.model = model or shipped_model(name)
        parameters, vocabulary = Parameters(shipped_model(MODEL).weights), Vocabulary(self.store.snapshot())
        self._reader = Reader(vocabulary, parameters)
        self._aligner = Aligner(vocabulary.ties, parameters.match)
