"""Ties the words of a fact to senses of WordNet 3.1."""

from collections import defaultdict
from itertools import product
from math import log
from typing import NamedTuple

import numpy as np

from lexpath.graph.tables import BETWEEN_LEMMAS
from lexpath.loader.sources.wordnet import read_wordnet, wordnet_files
from lexpath.queries.measures.learned.evidence.table import synset_rows, table_vectors, unit
from lexpath.text.words import plain_words, word_id

# The lexicographers' files of nouns, from number 3.
NOUN_KINDS = """top act animal artifact attribute body cognition communication event feeling food
group location motive object person phenomenon plant possession process quantity relation shape
state substance time""".split()  # noqa: SIM905
AGREEMENT, COMPANY, MENTION, RIGHT_KIND = 7.0, 5.0, 1.5, 2.0  # beside the logarithm of frequency


class Sense(NamedTuple):
    pin: str
    id: str
    lemmas: list[str]
    gloss: str
    kind: str  # for a noun, one of NOUN_KINDS
    count: int
    rank: int
    row: int  # among the vectors


class Senses:
    def __init__(self) -> None:
        nodes, edges = read_wordnet(None).tables
        lines = wordnet_files(None)["data.noun"].decode().splitlines()
        kinds = {f"{x[:8]}-n": NOUN_KINDS[int(x[9:11]) - 3] for x in lines if x[0] != " "}
        synsets = nodes[nodes["kind"] == "synset"]
        synsets = synsets.assign(
            row=synset_rows(synsets["label"].tolist(), synsets["gloss"].tolist())
        )
        self._vectors = table_vectors()
        self._senses, self._linked = defaultdict(list), defaultdict(set)
        for s in (
            edges[edges["rank"] > 0]
            .merge(synsets, left_on="target", right_on="id")
            .to_dict("records")
        ):
            pin, lemmas = f"{s['source']}#{s['pos']}#{s['rank']}", s["lemmas"].split(BETWEEN_LEMMAS)
            fields = s["gloss"], kinds.get(s["id"], s["pos"]), s["count"], s["rank"], s["row"]
            self._senses[s["source"], s["pos"]].append(Sense(pin, s["id"], lemmas, *fields))
        pointers = edges[edges["rank"] == 0]
        self._names = set(pointers["source"][pointers["relation"] == "instance_hypernym"])
        self._parents = defaultdict(list)
        for source, target, relation in pointers[["source", "target", "relation"]].to_numpy():
            self._linked[source].add(target)
            if relation.endswith("hypernym"):
                self._parents[source].append(target)
        self._company = defaultdict(float)

    def of(self, slot) -> list[Sense]:
        return self._senses.get(slot, [])

    def is_name(self, sense: Sense) -> bool:
        return sense.id in self._names

    def ancestors(self, id: str) -> set[str]:
        return {id}.union(*map(self.ancestors, self._parents[id] if id[-1] == "n" else ()))

    def share(self, word: str, pos: str) -> float:
        """Of the word's uses, those in this part of speech."""
        uses = {p: sum(s.count + 2 / s.rank for s in self.of((word, p))) for p in "nvar"}
        return uses[pos] / (sum(uses.values()) or 1)

    def meet(self, slots) -> None:
        """Note that these words share a fact. A word mostly keeps to one sense in all of them."""
        for slot, other in product(slots, repeat=2):
            if slot != other:
                self._company[slot] += self._mean(other)

    def choose(self, slots, kinds) -> list[tuple[Sense, float]]:
        """For each word, its likeliest sense and the probability of that.

        `kinds` has, for each, the kinds of noun that the relation expects, or None for any.
        """
        options = [self.of(slot) for slot in slots]
        vectors = [self._vectors[[sense.row for sense in senses]] for senses in options]
        alone = []
        for slot, senses, rows, expected in zip(slots, options, vectors, kinds, strict=True):
            company = unit(np.array([self._company[slot] + 0 * rows[0]]))[0]
            others = {other.word for other in slots if other != slot}
            scores = [self._alone(slot.word, sense, expected, others) for sense in senses]
            alone.append(scores + COMPANY * rows @ company)
        chances = list(map(_softmax, alone))
        for _ in range(2):
            means = [chance @ rows for chance, rows in zip(chances, vectors, strict=True)]
            likeliest = [s[c.argmax()].id for s, c in zip(options, chances, strict=True)]
            for at, senses in enumerate(options):
                context = (sum(means) - means[at]) / (len(slots) - 1)
                linked = [not self._linked[sense.id].isdisjoint(likeliest) for sense in senses]
                agreement = AGREEMENT * vectors[at] @ context + MENTION * np.array(linked)
                chances[at] = _softmax(alone[at] + agreement)
        return [(s[c.argmax()], c.max()) for s, c in zip(options, chances, strict=True)]

    def agreement(self, a: Sense, b: Sense) -> float:
        return float(self._vectors[a.row] @ self._vectors[b.row])

    def _alone(self, word: str, sense: Sense, expected, others: set[str]) -> float:
        frequency = 0.7 * log(sense.count + 2 / sense.rank) + 0.5 * (
            word_id(sense.lemmas[0]) == word
        )
        defining = {
            form.removesuffix(end) for form in plain_words(sense.gloss) for end in ("", "s", "ing")
        }
        fits = expected is None or sense.kind in expected
        return (
            frequency
            + RIGHT_KIND * (fits - self.is_name(sense) / 2)
            + MENTION * bool(others & defining)
        )

    def _mean(self, slot):
        senses = self.of(slot)
        weights = np.array([sense.count + 2 / sense.rank for sense in senses])
        return weights @ self._vectors[[sense.row for sense in senses]] / weights.sum()


def _softmax(scores):
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()
