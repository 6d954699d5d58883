"""The parameters of a learned measure: a weight for each piece of evidence, under a logistic curve.

The curve keeps scores inside (0, 1) without clipping, so no two pairs tie at either end.
"""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from lexpath.errors import DamagedData
from lexpath.queries.measures import saved_files
from lexpath.results import Part
from lexpath.runtime.types import Floats
from lexpath.storage.atomic import replacing
from lexpath.storage.formats import check_version
from lexpath.storage.home import checked_name, measures_folder

FORMAT = 2
SHIPPED = Path(__file__).parents[2] / "data" / "measures"
MIGRATIONS = SHIPPED.with_name("migrations")


@dataclass(frozen=True)
class Model:
    like: str  # the built-in measure whose evidence it weighs
    weights: Mapping[str, float]  # in the order of that evidence's columns
    bias: float = 0.0
    about: Mapping[str, Any] = field(default_factory=dict)  # what it was fitted on
    encoder: str | None = None  # the name of the one that gave its evidence
    version: int = FORMAT

    def scores(self, evidence: Floats) -> Floats:
        """A score for each row. It does not depend on the other rows, even in its last digit."""
        total = np.full(evidence.shape[:-1], self.bias)
        for column, weight in enumerate(self.weights.values()):
            if weight:
                total += weight * evidence[..., column].astype(float)
        return logistic(total)

    def parts(self, evidence: Floats) -> tuple[Part, ...]:
        """One row's score, split among a baseline and the evidence in proportion to its pull."""
        return next(self.parts_of_each(evidence[None]))

    def parts_of_each(self, evidence: Floats) -> Iterator[tuple[Part, ...]]:
        pulls = evidence * np.array(list(self.weights.values()))
        base, totals = float(logistic(np.array(self.bias))), pulls.sum(axis=1)
        slopes = np.full(len(totals), base * (1 - base))
        np.divide(self.scores(evidence) - base, totals, out=slopes, where=abs(totals) > 1e-9)
        baseline = Part("baseline", 1.0, base)
        for row, shares in zip(evidence.tolist(), (slopes[:, None] * pulls).tolist(), strict=True):
            yield (*map(Part, self.weights, row, shares), baseline)


@runtime_checkable
class Learned(Protocol):
    """A measure that `fit` can refit. Its class takes `(name, context, model=None)`."""

    model: Model

    def evidence(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A row for each pair. NaN where the model has no say, as for unknown or equal words."""


def logistic(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))


def shipped_names() -> list[str]:
    """The built-in measures that have a model, and so can be refitted."""
    return sorted(file.stem for file in SHIPPED.glob("*.json"))


def shipped_model(name: str) -> Model:
    return read_model(SHIPPED / f"{name}.json")


def saved_file(name: str) -> Path:
    return saved_files().get(name) or measures_folder() / f"{checked_name(name, 'measure')}.json"


def saved_model(name: str) -> Model:
    """One that a user has fitted."""
    model = read_model(file := saved_file(name))
    shipped = shipped_model(model.like) if model.like in shipped_names() else None
    if shipped and model.version == 1:
        model = _migrated(model, shipped)
    if not shipped or list(shipped.weights) != list(model.weights):
        raise DamagedData(f"{file} has the parts of no measure in this release. Fit it again.")
    if model.encoder != shipped.encoder:
        raise DamagedData(f"{file} was fitted with the encoder {model.encoder}. Fit it again.")
    return model


def _migrated(model: Model, shipped: Model) -> Model:
    """A migration gives each part of format 1 as a sum of today's parts, or else it is the same."""
    file = MIGRATIONS / f"{model.like}.json"
    migration = json.loads(file.read_bytes()) if file.exists() else {}
    weights = dict.fromkeys([*shipped.weights, "bias"], 0.0)
    for old, weight in {**model.weights, "bias": model.bias}.items():
        for new, factor in migration.get(old, {old: 1}).items():
            weights[new] = weights.get(new, 0.0) + weight * factor
    for new, constant in migration.get("constant", {}).items():
        weights[new] += constant
    bias = weights.pop("bias")
    return replace(model, weights=weights, bias=bias, encoder=shipped.encoder, version=FORMAT)


def write_model(model: Model, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with replacing(file) as draft:
        draft.write_text(
            json.dumps(vars(replace(model, version=FORMAT)), indent=2) + "\n", encoding="utf-8"
        )


def read_model(file: Path) -> Model:
    try:
        content = json.loads(file.read_bytes())
        check_version(content["version"], FORMAT, file)
        weights = {name: _finite(weight) for name, weight in content["weights"].items()}
        like, bias, about = str(content["like"]), _finite(content["bias"]), content["about"]
        return Model(like, weights, bias, about, content.get("encoder"), content["version"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise DamagedData(
            f"{file} is damaged: it is missing, cut off or altered. Fit the measure again."
        ) from error


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{value} is no weight")
    return float(value)
