"""The measures on the hierarchy of hypernyms. `kernels.senses` has each formula."""

from collections.abc import Iterator
from dataclasses import replace
from math import log
from typing import ClassVar

import numpy as np

from lexpath.graph.relations import RELATIONS
from lexpath.queries.kernels import senses as kernels
from lexpath.queries.kernels.senses import JCN_MOST, NONE, BestSenses, Senses
from lexpath.queries.measures.classic.sense_measure import SenseMeasure
from lexpath.queries.measures.classic.taxonomy import taxonomy_of
from lexpath.queries.measures.context import Context
from lexpath.results import Node, Relatedness, Step
from lexpath.runtime.types import Array, Floats
from lexpath.text.words import word_label


class TaxonomyMeasure(SenseMeasure):
    formula: ClassVar[kernels.Formula]
    nothing_shared = (
        "This measure compares nouns with nouns and verbs with verbs, and these words have no "
        "such senses. The measures weighted and lesk take any parts of speech."
    )

    def __init__(self, name: str, context: Context) -> None:
        super().__init__(name, context)
        self.taxonomy = taxonomy_of(self.snapshot)
        self.most_information = float(self.taxonomy.information.max()) or 1.0

    def search(
        self, senses: Senses, left: Array, right: Array, marks: Array, best: BestSenses
    ) -> None:
        search = kernels.best_by(type(self).formula).for_job(small=len(left) == 1)
        search(self.taxonomy, senses, left, right, marks, best)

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
        """Each step goes to a parent that is one link nearer to `top`."""
        t, node = self.taxonomy, self.snapshot.node(synset)
        for left in reversed(range(self._links_up(synset, top))):
            place = next(
                at
                for at in range(t.starts[synset], t.starts[synset + 1])
                if t.distances[at] == 1 and self._links_up(t.ancestors[at], top) == left
            )
            synset = int(t.ancestors[place])
            relation = "instance_hypernym" if t.is_instance[place] else "hypernym"
            yield Step(node, relation, node := self.snapshot.node(synset), 1.0)

    def _links_up(self, synset: int, top: int) -> int:
        t = self.taxonomy
        start = t.starts[synset]
        above = t.ancestors[start : t.starts[synset + 1]].tolist()
        return int(t.distances[start + above.index(top)]) if top in above else NONE


class Path(TaxonomyMeasure):
    formula = kernels.path


class WuPalmer(TaxonomyMeasure):
    formula = kernels.wu_palmer


class LeacockChodorow(TaxonomyMeasure):
    formula = kernels.leacock_chodorow

    def scaled(self, values: Floats) -> Floats:
        return (values / log(2 * self.taxonomy.pos_depth.max())).clip(0.0, 1.0)


class Resnik(TaxonomyMeasure):
    formula = kernels.resnik

    def scaled(self, values: Floats) -> Floats:
        return values / self.most_information


class Lin(TaxonomyMeasure):
    formula = kernels.lin


class JiangConrath(TaxonomyMeasure):
    formula = kernels.jiang_conrath

    def scaled(self, values: Floats) -> Floats:
        """The score falls in a straight line with the distance, as in their paper."""
        farthest = 2 * self.most_information
        distances = np.divide(1, values, out=np.full_like(values, farthest), where=values > 0)
        return np.where(values >= JCN_MOST, 1.0, 1 - distances / farthest)
