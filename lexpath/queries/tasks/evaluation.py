"""How well a measure agrees with people, on rated pairs, synonym questions or labelled texts.

No word is excused: a pair with an unknown word scores 0, and a question whose stem or answer is
unknown is wrong.
"""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from lexpath.errors import InputError
from lexpath.queries.measures import BEST
from lexpath.queries.measures.base import Measure
from lexpath.queries.measures.context import Context
from lexpath.queries.tasks.batches import score_pairs
from lexpath.queries.tasks.choosing import TIE
from lexpath.queries.tasks.label_evaluation import Confusion, Cutoff, confusions, cutoffs
from lexpath.results import Provenance
from lexpath.runtime.types import Floats
from lexpath.tables import Layout, Question, RatedPair, Source, open_table, questions, rated_pairs
from lexpath.tables.labels import by_label, holds_labels, labelled_texts
from lexpath.tables.ratings import holds_questions

_Z = 1.959964  # for 95% intervals


@dataclass(frozen=True, slots=True)
class Estimate:
    """A figure and its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Evaluation:
    """A correlation is None where the scores or the ratings are all equal."""

    name: str
    kind: Literal["pairs", "questions", "labels"]
    measure: str
    network: Provenance
    rows: int
    coverage: float  # the share of rows in which every word, or the label, is known
    unknown: tuple[str, ...]  # the first few unknown words
    pearson: Estimate | None = None
    spearman: Estimate | None = None
    accuracy: Estimate | None = None
    unrated: int = 0  # the rows that have no rating, which are not among `rows`
    confusions: tuple[Confusion, ...] = ()  # for labels: the commonest
    cutoffs: tuple[Cutoff, ...] = ()


def evaluate_each(
    context: Context,
    names: Sequence[str],
    source: Source,
    layout: Layout | None = None,
    examples: Mapping[Any, Sequence[str]] | None = None,
) -> list[Evaluation]:
    """Each named measure, or the default, on a table whose columns tell what it holds."""
    measures = [context.measure(name) for name in names] or [context.measure(None)]
    with open_table(source, layout) as table:
        if not table.count:
            raise InputError(f"{table.name} has no rows to evaluate.")
        if examples is not None or holds_labels(table):
            if set(names) - {BEST}:
                raise InputError(f"{table.name} has labels, which test `classify`, not a measure.")
            return [_on_labels(context, table.name, labelled_texts(table), examples)]
        if holds_questions(table):
            asked = questions(table)
            return [_on_questions(measure, table.name, asked) for measure in measures]
        rated = rated_pairs(table)
    return [_on_pairs(measure, table.name, rated, table.count) for measure in measures]


def pearson(scores: ArrayLike, ratings: ArrayLike) -> Estimate | None:
    """Pearson's r with Fisher's interval. A NaN score counts as 0."""
    values = np.nan_to_num(np.asarray(scores, float))
    r = _correlation(values, np.asarray(ratings, float))
    return None if r is None else _fisher(r, len(values), variance=1.0)


def spearman(scores: ArrayLike, ratings: ArrayLike) -> Estimate | None:
    """Spearman's rho with Bonett and Wright's interval. A NaN score counts as 0."""
    values = np.nan_to_num(np.asarray(scores, float))
    rho = _correlation(_ranks(values), _ranks(np.asarray(ratings, float)))
    return None if rho is None else _fisher(rho, len(values), variance=1 + rho**2 / 2)


def accuracy(points: Sequence[float]) -> Estimate:
    """The mean of the points, with Wilson's interval."""
    n, share = len(points), sum(points) / len(points)
    centre = (share + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
    half = _Z * math.sqrt(share * (1 - share) / n + (_Z / (2 * n)) ** 2) / (1 + _Z**2 / n)
    return Estimate(share, min(share, max(0.0, centre - half)), max(share, min(1.0, centre + half)))


def _on_pairs(measure: Measure, name: str, rated: Sequence[RatedPair], rows: int) -> Evaluation:
    pairs = [(a, b) for a, b, _ in rated]
    scored, ratings = score_pairs(measure, pairs), [pair.rating for pair in rated]
    return Evaluation(
        name,
        "pairs",
        scored.measure,
        scored.network,
        rows=len(rated),
        coverage=1 - scored.unscored / len(rated),
        unknown=scored.unknown,
        pearson=pearson(scored.scores, ratings),
        spearman=spearman(scored.scores, ratings),
        unrated=rows - len(rated),
    )


def _on_questions(measure: Measure, name: str, asked: Sequence[Question]) -> Evaluation:
    pairs = [(question.stem, option) for question in asked for option in question.options]
    scored = score_pairs(measure, pairs)
    ends = np.cumsum([len(question.options) for question in asked])
    by_question = np.split(scored.scores, ends[:-1])
    points = [
        _points(options, question.options.index(question.answer))
        for question, options in zip(asked, by_question, strict=True)
    ]
    return Evaluation(
        name,
        "questions",
        scored.measure,
        scored.network,
        rows=len(asked),
        coverage=float(np.mean([not np.isnan(options).any() for options in by_question])),
        unknown=scored.unknown,
        accuracy=accuracy(points),
    )


def _on_labels(
    context: Context,
    name: str,
    rows: Sequence[tuple[str, str]],
    examples: Mapping[Any, Sequence[str]] | None,
) -> Evaluation:
    """With no `examples`, the different texts are cross-validated."""
    from lexpath.queries.tasks.classifying import Classifier

    if not (rows := [row for row in rows if row[0]]):
        raise InputError(f"{name} has labels but no texts. Pick both, as in --columns 1,2.")
    classifier = Classifier(context, by_label(rows) if examples is None else examples)
    names = np.array(list(map(str, classifier.labels)), object)
    if examples is None:
        guesses, labels = classifier.held_out(), names[classifier.numbers[classifier.examples]]
    else:
        guesses = classifier.guesses([text for text, _ in rows])
        labels = np.array([label for _, label in rows], object)
    guessed = names[guesses.probabilities.argmax(axis=1)]
    right, known = guessed == labels, np.isin(labels.astype(str), names.astype(str))
    if not known.any():
        raise InputError(f"No label of {name} is among those of the examples.")
    return Evaluation(
        name,
        "labels",
        "classify",
        context.store.manifest.provenance,
        rows=len(labels),
        coverage=float(known.mean()),
        unknown=(),
        accuracy=accuracy(right[known].tolist()),
        confusions=confusions(labels[known].tolist(), guessed[known].tolist()),
        cutoffs=cutoffs(guesses.closeness, statistics.mode(guesses.cutoffs.tolist()), right, known),
    )


def _points(scores: Floats, answer: int) -> float:
    """The options that tie for the best score share the point."""
    if np.isnan(scores[answer]):
        return 0.0
    scores = np.nan_to_num(scores)
    best = scores >= scores.max() - TIE
    return float(best[answer] / best.sum())


def _ranks(values: Floats) -> Floats:
    """Equal values share the mean of their ranks."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(sizes) - (sizes - 1) / 2)[group])


def _correlation(x: Floats, y: Floats) -> float | None:
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return None
    return float(np.corrcoef(x / abs(x).max(), y / abs(y).max())[0, 1])


def _fisher(r: float, n: int, variance: float) -> Estimate:
    if n <= 3:
        return Estimate(r, -1.0, 1.0)
    if abs(r) == 1:
        return Estimate(r, r, r)
    centre, half = math.atanh(r), _Z * math.sqrt(variance / (n - 3))
    return Estimate(r, math.tanh(centre - half), math.tanh(centre + half))
