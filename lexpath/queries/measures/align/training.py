"""Learning the parameters of words from rated pairs of texts."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import least_squares

from lexpath.queries.measures.align.aligner import EVIDENCE, Aligner
from lexpath.queries.measures.align.parameters import MATCH, Parameters
from lexpath.queries.measures.align.reader import Reader
from lexpath.queries.measures.align.vocabulary import TRAITS, Vocabulary
from lexpath.queries.measures.model import Model
from lexpath.queries.measures.regression import ridge
from lexpath.runtime.types import Floats

_SHARES = ("match: names", "match: inflection", "match: other phrase")
_START = (
    {f"match: {name}": 1.0 for name in MATCH}
    | dict.fromkeys(_SHARES, 0.1)
    | {f"weight: {name}": 0.0 for name in TRAITS}
)
_BRAKE = 0.2  # keeps a parameter that the ratings say little about near its start
_STEP = 0.01  # well above the steps in which the kernel counts
_ROUNDS = 12


def fit_words(
    vocabulary: Vocabulary, pairs: Sequence[tuple[str, str]], targets: Floats
) -> dict[str, float]:
    """The weights under which the evidence best predicts the targets. Nothing here is random."""
    reader = Reader(vocabulary, Parameters(_START))
    texts = reader.read([text for pair in pairs for text in pair])
    packed = reader.pack(texts)
    records, traits = reader.described(list({w: None for text in texts for w in text.counts}))
    numbers = np.arange(len(texts)).reshape(-1, 2)
    start, blank = np.array(list(_START.values())), Model("align", dict.fromkeys(EVIDENCE, 0.0))

    def evidence(values: Floats) -> Floats:
        parameters = Parameters(dict(zip(_START, values.tolist(), strict=True)))
        records["weight"] = parameters.word_weights(traits)
        words = np.frombuffer(records.tobytes(), records.dtype)
        return Aligner(vocabulary.ties, parameters.match).pairs(
            packed._replace(words=words), numbers
        )

    def residuals(values: Floats) -> Floats:
        found = evidence(values)
        errors = ridge(blank, found, targets, 0.1).scores(found) - targets
        return np.append(errors, _BRAKE * (values - start))

    def slopes(values: Floats) -> Floats:
        here = residuals(values)
        steps = _STEP * np.eye(len(values))
        return np.column_stack([(residuals(values + step) - here) / _STEP for step in steps])

    # No evidence of relatedness may count against a match.
    lowest = [0 if name.startswith("match") else -np.inf for name in _START]
    highest = [1 - _STEP if name in _SHARES else np.inf for name in _START]
    best = least_squares(residuals, start, slopes, (lowest, highest), ftol=1e-4, max_nfev=_ROUNDS)
    return dict(zip(_START, best.x.round(3).tolist(), strict=True))
