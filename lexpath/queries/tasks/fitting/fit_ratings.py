"""A user's own fit: learn from their ratings, measure the gain on unseen pairs, and save."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

import numpy as np

from lexpath import limits
from lexpath.errors import InputError, LexpathError, Unavailable
from lexpath.queries.measures import BEST, MEASURES
from lexpath.queries.measures.best import FOR_TEXTS, FOR_WORDS
from lexpath.queries.measures.context import Context
from lexpath.queries.measures.learned.tuned import Tuned
from lexpath.queries.measures.model import (
    Learned,
    Model,
    read_model,
    saved_file,
    shipped_names,
    write_model,
)
from lexpath.queries.measures.regression import targets_of
from lexpath.queries.tasks.evaluation import Estimate, spearman
from lexpath.queries.tasks.fitting.learners import (
    CostLearner,
    Learner,
    WeightLearner,
    held_out_scores,
)
from lexpath.results import Provenance
from lexpath.runtime.types import Floats, Ints
from lexpath.tables import Layout, Source, open_table, rated_pairs

FEWEST_PAIRS = 20
_RESAMPLES = 200


@dataclass(frozen=True, slots=True)
class Change:
    part: str
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Fit:
    """Spearman's rho over the pairs used, each scored by a fit that never saw it."""

    name: str
    like: str
    network: Provenance
    rows: int
    used: int  # the others have an unknown word, the same twice, or a phrase for a word
    before: Estimate
    after: Estimate
    gain: Estimate
    weights: tuple[Change, ...]
    replaced: bool  # whether a measure had this name before


def fit(
    context: Context, source: Source, name: str, like: str | None, layout: Layout | None = None
) -> Fit:
    """Refit the measure `like` to the rated pairs in `source`, and save the result as `name`.

    If that ranks unseen pairs no better, the result has the weights of `like`.
    """
    file = saved_file(name)
    if name.lower() in MEASURES:
        raise InputError(f"{name!r} is a built-in measure. Choose another name for yours.")
    if like not in (None, BEST, *shipped_names()):
        raise InputError(
            f"Cannot fit a measure like {like!r}. Choose from: {', '.join(shipped_names())}."
        )
    with open_table(source, layout) as table:
        rated, title = rated_pairs(table) if table.head else [], table.name
    limits.FITTED_PAIRS.check(len(rated))
    ratings = np.array([pair.rating for pair in rated])
    _check(title, ratings, "rated pairs")
    pairs = [(a, b) for a, b, _ in rated]
    if like in (None, BEST):
        texts = context.lexicon.texts_among(chain.from_iterable(pairs))
        are_texts = sum(not texts.isdisjoint(pair) for pair in pairs) > len(pairs) / 2
        like = ((FOR_WORDS, FOR_TEXTS) if like else ("blend", "align"))[are_texts]
    assert like
    learner = _learner(context, like, pairs, targets_of(ratings))
    ratings = ratings[learner.rows]
    _check(title, ratings, "pairs of two different, known items")

    prior = learner.prior
    before, after = learner.scores(prior, learner.rows), held_out_scores(learner)
    if _rho(after, ratings).value > _rho(before, ratings).value:
        model = learner.fit(learner.rows)
    else:
        model, after = prior, before
    replaced = file.exists()
    about = {"ratings": [title], "pairs": len(ratings), "file": _place(source)}
    try:
        write_model(replace(model, about=about), file)
    except OSError as error:
        raise Unavailable(
            f"Could not save {file}: {error.strerror}. Nothing was changed."
        ) from error
    return Fit(
        name,
        like,
        context.store.manifest.provenance,
        rows=len(rated),
        used=len(ratings),
        before=_rho(before, ratings),
        after=_rho(after, ratings),
        gain=_gain(before, after, ratings),
        weights=_changes(prior, model),
        replaced=replaced,
    )


def name_for(file: Path) -> str:
    """The file's own name, with a number if a measure fitted to other ratings has that one."""
    stem = "-".join(re.findall("[A-Za-z0-9_]+", file.stem)).strip("_")[:60] or "fitted"

    def is_free(name: str) -> bool:
        with suppress(LexpathError, AttributeError):
            if (place := _place(file)) and read_model(saved_file(name)).about.get("file") == place:
                return True
        return not (name.lower() in MEASURES or saved_file(name).exists())

    return next(filter(is_free, chain([stem], (f"{stem}-{number}" for number in count(2)))))


def _place(source: Source) -> str | None:
    is_file = isinstance(source, str | Path) and Path(source).is_file()
    return str(Path(str(source)).resolve()) if is_file else None


def _check(title: str, ratings: Floats, what: str) -> None:
    if len(ratings) < FEWEST_PAIRS:
        raise InputError(f"A fit needs {FEWEST_PAIRS} {what}, and {title} has {len(ratings)}.")
    if ratings.min() == ratings.max():
        raise InputError(
            f"The {what} in {title} all have the same rating, so there is nothing to learn."
        )


def _learner(
    context: Context, like: str, pairs: Sequence[tuple[str, str]], targets: Floats
) -> Learner:
    measure = context.measure(like)
    if isinstance(measure, Tuned):
        return CostLearner(context, measure.model, pairs, targets)
    assert isinstance(measure, Learned)
    return WeightLearner(measure.model, measure.evidence(pairs), targets)


def _rho(scores: Floats, ratings: Floats) -> Estimate:
    """Scores that are all equal tell nothing of the ratings."""
    return spearman(scores, ratings) or Estimate(0.0, 0.0, 0.0)


def _gain(before: Floats, after: Floats, ratings: Floats) -> Estimate:
    """With a paired bootstrap's interval, which is far narrower than those of the two figures."""

    def gain(rows: Ints | slice) -> float:
        return _rho(after[rows], ratings[rows]).value - _rho(before[rows], ratings[rows]).value

    random = np.random.default_rng(0)
    gains = [gain(random.integers(len(ratings), size=len(ratings))) for _ in range(_RESAMPLES)]
    return Estimate(gain(slice(None)), *np.percentile(gains, [2.5, 97.5]).tolist())


def _changes(prior: Model, model: Model) -> tuple[Change, ...]:
    changes = [Change(part, weight, model.weights[part]) for part, weight in prior.weights.items()]
    return (*changes, Change("bias", prior.bias, model.bias))
