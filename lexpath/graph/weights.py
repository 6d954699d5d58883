"""Siblini and Kosseim's weights (Table 1) and their score (section 3.3)."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from lexpath.errors import InputError
from lexpath.graph.relations import RELATIONS, is_fact
from lexpath.runtime.types import Floats

# Weights are held to 1/30,000, which is exact for four decimals and for beta's steps of 1/75.
TICKS = 30_000
LIGHTEST, HEAVIEST = 0.001, 1000.0
_Operation = Callable[..., Any]

TABLE_1: Mapping[str, float] = {
    "similar": 1,
    "hypernym": 2,
    "sense": 4,
    "gloss": 6,
    "part": 8,
    "instance": 10,
    "other": 12,
}


@dataclass(frozen=True)
class Scale:
    """Turns the cost of a path into a score."""

    M: float  # the cost, beyond K, at which two words are unrelated
    K: float  # the cost between true synonyms

    @property
    def limit(self) -> float:
        """The cost at which the score reaches 0, so that no search need go further."""
        return self.M + self.K

    def scores(self, costs: Floats | float) -> Floats:
        return np.asarray(self._held(costs, np.minimum, np.maximum, np.rint))

    def score(self, cost: float) -> float:
        return float(self._held(cost, min, max, round))

    def _held(self, cost: Any, least: _Operation, most: _Operation, whole: _Operation) -> Any:
        """S = (M - (cost - K)) / M, held to [0, 1] and to the nine decimals that a cost has."""
        return whole(least(most((self.M - (cost - self.K)) / self.M, 0.0), 1.0) * 1e9) / 1e9


@dataclass(frozen=True)
class Weights:
    alpha: float = 0.25
    beta: float = 1.0  # what the last sense of the word with the most senses adds
    M: float | None = None  # by default, twice the costliest category
    K: float | None = None  # by default, two sense edges
    categories: Mapping[str, float] = field(default_factory=lambda: dict(TABLE_1))  # times alpha
    relations: Mapping[str, float] = field(default_factory=dict)  # plain costs, which win

    @property
    def scale(self) -> Scale:
        costliest = self.alpha * max(self.categories.values())
        return Scale(
            M=2 * costliest if self.M is None else self.M,
            K=2 * self.of("sense") if self.K is None else self.K,
        )

    def of(self, relation: str) -> float:
        """A relation's weight; for a sense, before beta. A fact is too costly for any path."""
        if is_fact(relation):
            return self.scale.limit
        multiple = self.categories[RELATIONS[relation].category or "other"]
        return self.relations.get(relation, self.alpha * multiple)

    def in_full(self) -> dict[str, float]:
        costs = {name: self.of(name) for name, row in RELATIONS.items() if row.category}
        return {"alpha": self.alpha, "beta": self.beta, **asdict(self.scale), **costs}

    def of_sense(self, rank: Any, most_senses: int) -> Any:
        """4 x alpha + beta, for one rank or an array of them."""
        return self.of("sense") + self.beta * rank / most_senses


def read_weights(path: Path) -> Weights:
    """The published weights, overridden by a TOML file."""
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        return _overridden(Weights(), settings)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from error


def _overridden(weights: Weights, settings: dict[str, Any]) -> Weights:
    changes = _known(settings, asdict(weights), "setting")
    relations = {name: row for name, row in RELATIONS.items() if not is_fact(name)}
    tables = {"categories": TABLE_1, "relations": relations}
    for name, value in changes.items():
        if name not in tables:
            _check_number(name, value)
        elif isinstance(value, dict):
            changes[name] = {**getattr(weights, name), **_known(value, tables[name], f"{name} key")}
            for key, number in changes[name].items():
                _check_number(f"{name}.{key}", number)
        else:
            raise ValueError(f"{name} must be a table, written [{name}].")
    weights = replace(weights, **changes)
    for relation in relations:
        _check_number(f"the weight of {relation}", weights.of(relation))
    return weights


def _known(given: dict[str, Any], known: Mapping[str, Any], what: str) -> dict[str, Any]:
    spellings = {name.lower(): name for name in known}
    for name in given:
        if name.lower() not in spellings:
            raise ValueError(f"unknown {what} {name!r}; use one of {', '.join(known)}.")
    return {spellings[name.lower()]: value for name, value in given.items()}


def _check_number(name: str, value: object) -> None:
    least = 0 if name in ("beta", "K") else LIGHTEST
    if isinstance(value, bool) or not (
        isinstance(value, int | float) and least <= value <= HEAVIEST
    ):
        raise ValueError(f"{name} must be a number from {least} to {HEAVIEST:g}, not {value!r}.")
