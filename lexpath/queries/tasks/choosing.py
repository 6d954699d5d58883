"""The option that is most related to a stem, as in a synonym test."""

import math
from collections.abc import Sequence

from lexpath import limits
from lexpath.errors import InputError
from lexpath.queries.measures.base import Measure
from lexpath.queries.reasons import explained
from lexpath.results import Choice, Option

TIE = 1e-9


def choose(measure: Measure, stem: str, options: Sequence[str]) -> Choice:
    """An unknown option has no score. An unknown stem, or no known option, is an error."""
    if not options:
        raise InputError("There are no options to choose from.")
    limits.OPTIONS.check(len(options))
    scores = measure.scores([(stem, option) for option in options]).tolist()
    best = max((score for score in scores if not math.isnan(score)), default=0.0)
    tied = [option for option, score in zip(options, scores, strict=True) if score >= best - TIE]
    reason = explained(measure, stem, (tied or options)[0])
    unknown = [option for option, score in zip(options, scores, strict=True) if math.isnan(score)]
    hints = {option: tuple(measure.lexicon.suggestions(option)) for option in unknown[:10]}
    listed = tuple(
        Option(option, None if math.isnan(score) else score, hints.get(option, ()))
        for option, score in zip(options, scores, strict=True)
    )
    return Choice(stem, tied[0], tuple(tied), listed, reason)
