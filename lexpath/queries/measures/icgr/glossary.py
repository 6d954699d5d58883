"""The glosses that widen a word: Equations 7, 8 and 12 of BenOmran and Ab Aziz."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple, TypeVar

from lexpath.graph.store import Store
from lexpath.graph.tables import SUPPLEMENT
from lexpath.queries.measures.icgr.ssi import gssi, lssi, main_sense, ssi
from lexpath.queries.measures.places import Place, place_of
from lexpath.results import Gloss, Sense
from lexpath.text.stopwords import STOP_WORDS
from lexpath.text.words import word_id, word_label

TOP_GLOSSES = 5
T = TypeVar("T")


class Chosen(NamedTuple):
    icgr: float
    synset: str
    associate: str


def icgr(gloss: Sequence[Place[str]], associate: Place[str]) -> float:
    """Equation 12: the mean SSI of a gloss's words."""
    deepest = _deepest(gloss, associate)
    return sum([ssi(word, associate, deepest) for word in gloss]) / len(gloss)


def _deepest(gloss: Sequence[Place[str]], associate: Place[str]) -> int:
    return max(associate.depth, *[word.depth for word in gloss])


class Answers(dict[str, Sequence[T]]):
    """A store's answers to one question. `load` asks for many at once, and for none twice."""

    def __init__(self, ask: Callable[[Collection[str]], Mapping[str, Sequence[T]]]) -> None:
        self._ask = ask

    def load(self, keys: Iterable[str]) -> None:
        if new := {key for key in keys if key not in self}:
            answers = self._ask(new)
            self.update({key: answers.get(key, ()) for key in new} | dict(answers))


class Glossary:
    """Reads the store in a few large questions, however many the words, and remembers them."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._senses = Answers(self._ask_senses)
        self._holding = Answers(store.glosses)
        self._defined_by = Answers(store.gloss_words)
        self._hypernyms = Answers(store.hypernyms)
        self._names = Answers(self._ask_names)
        self._chosen = Answers(self._choose)
        self._places: dict[str, Place[str]] = {}

    def top_glosses(self, words: Collection[str]) -> dict[str, Sequence[Chosen]]:
        """For each word, the five candidate glosses with the highest ICGR."""
        self._chosen.load(words)
        return {word: self._chosen[word] for word in words}

    def own_glosses(self, words: Collection[str]) -> dict[str, Sequence[Sense]]:
        self._senses.load(words)
        return {word: self._senses[word] for word in words}

    def words_of(self, synsets: Collection[str]) -> dict[str, list[str]]:
        """What each gloss brings: the words and definitions of its synset and direct hypernyms."""
        self._hypernyms.load(synsets)
        families = {synset: [synset, *self._hypernyms[synset]] for synset in synsets}
        for answers in (self._names, self._defined_by):
            answers.load(chain.from_iterable(families.values()))
        return {
            synset: [word for id in family for word in (*self._names[id], *self._defined_by[id])]
            for synset, family in families.items()
        }

    def explained(self, chosen: Mapping[str, Sequence[Chosen]]) -> dict[str, tuple[Gloss, ...]]:
        """The result of `top_glosses`, with each gloss's mean GSSI and LSSI."""
        nodes = self._store.nodes({gloss.synset for gloss in chain(*chosen.values())})

        def explain(gloss: Chosen) -> Gloss:
            tree, associate = self._tree(gloss.synset), self._places[gloss.associate]
            return Gloss(
                nodes[gloss.synset],
                word_label(gloss.associate),
                tuple(map(word_label, self._defined_by[gloss.synset])),
                gssi=fmean(gssi(word, associate, _deepest(tree, associate)) for word in tree),
                lssi=fmean(lssi(word, associate) for word in tree),
                icgr=gloss.icgr,
            )

        return {word: tuple(map(explain, glosses)) for word, glosses in chosen.items()}

    def _choose(self, words: Collection[str]) -> dict[str, list[Chosen]]:
        candidates = self._candidates(words)
        synsets = {synset for found in candidates.values() for synset, _ in found}
        self._defined_by.load(synsets)
        self._load_places(chain.from_iterable(self._defined_by[synset] for synset in synsets))
        return {word: self._best(found) for word, found in candidates.items()}

    def _candidates(self, words: Collection[str]) -> dict[str, list[tuple[str, str]]]:
        """Equations 7 and 8: each gloss that holds an RVS word, and holds or defines the word."""
        rvs = self._store.associates(words)
        self._senses.load(words)
        self._holding.load(chain(rvs, (other.label for other in chain(*rvs.values()))))
        found: dict[str, list[tuple[str, str]]] = {word: [] for word in words}
        for word, others in rvs.items():
            glosses = {*self._holding[word], *(sense.synset.id for sense in self._senses[word])}
            for other in others:
                both = glosses.intersection(self._holding[other.label])
                found[word] += [(synset, other.label) for synset in both]
        return found

    def _best(self, candidates: Iterable[tuple[str, str]]) -> list[Chosen]:
        scored = [
            Chosen(icgr(self._tree(synset), self._places[associate]), synset, associate)
            for synset, associate in candidates
            if associate in self._places
        ]
        best: dict[str, Chosen] = {}
        for gloss in sorted(scored, key=lambda gloss: (-gloss.icgr, gloss.synset)):
            best.setdefault(gloss.synset, gloss)
        return list(best.values())[:TOP_GLOSSES]

    def _tree(self, synset: str) -> list[Place[str]]:
        return [self._places[word] for word in self._defined_by[synset] if word in self._places]

    def _load_places(self, words: Iterable[str]) -> None:
        new = {word for word in words if word not in self._places}
        self._senses.load(new)
        main = {
            word: main_sense(self._senses[word]).synset.id for word in new if self._senses[word]
        }
        self._hypernyms.load(main.values())
        self._places |= {word: place_of(synset, self._hypernyms) for word, synset in main.items()}

    def _ask_senses(self, words: Collection[str]) -> dict[str, Sequence[Sense]]:
        """The paper reads WordNet, so the supplement counts only for a word that WordNet lacks."""
        return {
            word: [sense for sense in senses if sense.synset.source != SUPPLEMENT] or senses
            for word, senses in self._store.senses(words).items()
        }

    def _ask_names(self, synsets: Collection[str]) -> dict[str, list[str]]:
        nodes = self._store.nodes(synsets)
        names = {id: map(word_id, node.lemmas) for id, node in nodes.items()}
        return {
            id: [word for word in words if word not in STOP_WORDS] for id, words in names.items()
        }
