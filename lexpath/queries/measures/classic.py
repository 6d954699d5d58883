"""The measures on the hierarchy of hypernyms. `kernels.senses` has each formula."""

from collections.abc import Iterator
from dataclasses import replace
from math import log

import numpy as np

from lexpath.queries.context import Context
from lexpath.queries.kernels import senses as kernels
from lexpath.queries.kernels.senses import JCN_MOST, NONE, Best, Senses
from lexpath.queries.measures.sense_measure import SenseMeasure
from lexpath.queries.taxonomy import taxonomy_of
from lexpath.relations import HYPERNYMS, RELATION_NAMES, RELATIONS
from lexpath.results import Node, Relatedness, Step
from lexpath.types import Array, Floats
from lexpath.words import word_label


class TaxonomyMeasure(SenseMeasure):
    formula: int
    nothing_shared = (
        "This measure compares nouns with nouns and verbs with verbs, and these words have no "
        "such senses. The measures weighted and lesk take any parts of speech."
    )

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self.taxonomy = taxonomy_of(self.snapshot)
        self.most_information = float(self.taxonomy.information.max()) or 1.0

    def search(self, senses: Senses, left: Array, right: Array, marks: Array, best: Best) -> None:
        kernels.best_in_taxonomy(self.formula, self.taxonomy, senses, left, right, marks, best)

    def with_reasons(self, result: Relatedness, first: int, second: int, top: int) -> Relatedness:
        """The path climbs to the ancestor and comes down again. Each link counts 1."""
        start, end = self.snapshot.node(first), self.snapshot.node(second)
        if top == NONE:
            note = f"The closest senses, {start.label!r} and {end.label!r}, meet only at the top."
            return replace(result, notes=(note,))
        a, b = (Node(word, "word", word_label(word)) for word in result.used or ())
        up = list(self._climb(first, top))
        down = [
            Step(step.target, str(RELATIONS[step.relation].inverse), step.source, step.cost)
            for step in self._climb(second, top)
        ]
        path = (Step(a, "sense", start, 0.0), *up, *down[::-1], Step(end, "sense", b, 0.0))
        cost = float(len(up) + len(down))
        return replace(result, ancestor=self.snapshot.node(top), path=path, cost=cost)

    def _climb(self, synset: int, top: int) -> Iterator[Step]:
        while synset != top:
            edges = self.snapshot.graph.row(synset)
            _, parent, relation = min(
                (self._links_up(parent, top), parent, RELATION_NAMES[code])
                for parent, code in zip(
                    edges.targets.tolist(), edges.relations.tolist(), strict=True
                )
                if RELATION_NAMES[code] in HYPERNYMS
            )
            yield Step(self.snapshot.node(synset), relation, self.snapshot.node(parent), 1.0)
            synset = parent

    def _links_up(self, synset: int, top: int) -> float:
        row = slice(*self.taxonomy.starts[synset : synset + 2])
        found = self.taxonomy.distances[row][self.taxonomy.ancestors[row] == top]
        return float(found[0]) if len(found) else np.inf


class Path(TaxonomyMeasure):
    """1 / (links + 1)."""

    formula = kernels.PATH


class WuPalmer(TaxonomyMeasure):
    """2 depth(ancestor) / (depth(a) + depth(b))."""

    formula = kernels.WUP


class LeacockChodorow(TaxonomyMeasure):
    """-log((links + 1) / (2 D)), where D is the depth of the nouns or of the verbs."""

    formula = kernels.LCH

    def scaled(self, values: Floats) -> Floats:
        return (values / log(2 * self.taxonomy.pos_depth.max())).clip(0.0, 1.0)


class Resnik(TaxonomyMeasure):
    """IC(ancestor)."""

    formula = kernels.RES

    def scaled(self, values: Floats) -> Floats:
        return values / self.most_information


class Lin(TaxonomyMeasure):
    """2 IC(ancestor) / (IC(a) + IC(b))."""

    formula = kernels.LIN


class JiangConrath(TaxonomyMeasure):
    """1 / distance, where the distance is IC(a) + IC(b) - 2 IC(ancestor)."""

    formula = kernels.JCN

    def scaled(self, values: Floats) -> Floats:
        """The score falls in a straight line with the distance, as in their paper."""
        farthest = 2 * self.most_information
        distances = np.divide(1, values, out=np.full_like(values, farthest), where=values > 0)
        return np.where(values >= JCN_MOST, 1.0, 1 - distances / farthest)
