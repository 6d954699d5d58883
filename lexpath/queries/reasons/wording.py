"""A tie between two words as a sentence, unless it leads through an obscure or offensive node."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lexpath.graph.relations import HYPERNYMS, RELATIONS, wording
from lexpath.graph.tables import WORDNET, YOURS
from lexpath.queries.measures.usage import Usage
from lexpath.queries.reasons.english import Name, agreeing, name_of, quoted, sentence
from lexpath.queries.reasons.meanings import Meaning, Meanings, Statement
from lexpath.queries.reasons.meetings import wikipedia
from lexpath.queries.reasons.ties import EVERYDAY, plain_kind
from lexpath.results import Fact, Node
from lexpath.text.terms import Term
from lexpath.text.words import Irregular, possible_bases, word_id, word_label

# What follows the subject. {0} is the object with its article, and {1} is the bare word.
_PREDICATES = {
    "antonym": "is the opposite of {1}",
    "hypernym": "is a kind of {1}",
    "instance_hypernym": "is {0}",
    "part_holonym": "is part of {0}",
    "member_holonym": "is a member of {0}",
    "substance_meronym": "is made with {1}",
    "similar_to": "is close in meaning to {1}",
    "verb_group": "is close in meaning to {1}",
    "derivation": "has the same root as {1}",
    "participle": "is a form of {0}",
    "pertainym": "means having to do with {0}",
    "attribute": "describes {1}",
    "entailment": "is also {0}",
    "cause": "is to make something {1}",
    "topic_domain": "belongs to the topic “{1}”",
}
_OF_VERBS = {"hypernym": "is a way {0}"}
_OF_BOTH = {
    "hypernym": "Both are kinds of {1}",
    "part_holonym": "Both are parts of {0}",
    "example_of": "Both are kinds of {1}",
}
_OF_BOTH_VERBS = {"hypernym": "Both are ways {0}"}
_OF_WORDS = {"antonym", "similar_to", "verb_group", "derivation", "also_see"}  # and not of things
_TURNED = {"part_meronym", "member_meronym", "substance_holonym"}
# A phrase in an everyday fact, the side of it that is checked, and the kinds that may stand there.
_TYPED = [
    (" used ", 0, {"artifact", "matter", "body part", "communication", "group", "possession"}),
    (" made from ", 2, {"matter", "building material", "fabric", "natural object"}),
]
_ASIDE = re.compile(r"\s*\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")
_FAMILIAR = 250  # sentences of Wikipedia
_USUAL_SENSE, _MAIN_SENSE = 0.15, 0.6  # the weights of senses
_LONGEST_DEFINITION = 110


class Reason(NamedTuple):
    sentence: str
    facts: tuple[Fact, ...] = ()


class Unfit(Exception):
    """A tie that would be true to the network, but of no use to a person."""


class Writer:
    """One that is not choosy tells even an obscure tie, and refuses only an offensive one."""

    def __init__(
        self,
        meanings: Meanings,
        usage: Usage,
        irregular: Irregular,
        a: Meaning,
        b: Meaning,
        *,
        is_choosy: bool = True,
    ) -> None:
        self._meanings, self._usage, self._irregular = meanings, usage, irregular
        self._a, self._b = a, b
        self._is_choosy = is_choosy

    def reason(self, statements: tuple[Statement, ...]) -> Reason:
        """Raises `Unfit`."""
        first, last = statements[0], statements[-1]
        if first.relation == "sense":
            return self._synonyms(first)
        is_shared = len(statements) == 2 and first[1:3] == last[1:3]
        if is_shared and first.subject == last.subject:
            raise Unfit
        if is_shared and first.subject not in self._a.common:
            statements = statements[::-1]
        clauses = [self._clause(statement) for statement in statements]
        facts = map(Fact, map(sentence, clauses), map(self._meanings.source_of, statements))
        said = ", and ".join(clauses)
        if is_shared and first.relation == "gloss":
            self._check_word(first.object)
            said = f"The definitions of both mention {quoted(word_label(first.object))}"
        elif is_shared and first.relation in _OF_BOTH:
            frames = _OF_BOTH | (_OF_BOTH_VERBS if self._node(first.object).pos == "v" else {})
            shared = self._name(first.object)
            is_long = first.relation == "hypernym" and " of " in shared.bare
            said = ("Each is {0}" if is_long else frames[first.relation]).format(*shared[1::-1])
        if not self._is_choosy and any(map(self._is_rare, (first.subject, first.object))):
            said += ", in a less common sense"
        return Reason(sentence(said), tuple(facts))

    def _is_rare(self, synset: str) -> bool:
        found = (m.readings[synset] for m in (self._a, self._b) if synset in m.readings)
        return any(reading.weight < _USUAL_SENSE for reading in found)

    def _synonyms(self, statement: Statement) -> Reason:
        node = self._node(statement.subject)
        a, b = (self._spelt(m.readings[node.id].word, node) for m in (self._a, self._b))
        self._check_sense(node.id)
        meaning = f" both mean {quoted(definition_of(node))}" if node.gloss else ""
        said = sentence(f"{a} and {b} can{meaning or ' mean the same'}")
        return Reason(said, (Fact(said, statement.source),))

    def _clause(self, statement: Statement) -> str:
        subject, relation, target, text, _ = statement
        if relation == "gloss":
            return self._definition(subject, target)
        if relation == "sense":
            if not self._is_familiar(target, subject, _MAIN_SENSE):
                raise Unfit
            other = quoted(self._name(subject).bare)
            return f"{quoted(word_label(target))} is another word for {other}"
        if text:
            return self._own_sentence(statement)
        is_backward = relation in _OF_WORDS and subject not in self._a.readings
        if relation in _TURNED or is_backward or (relation == "attribute" and subject[-1] == "n"):
            subject, relation, target = target, RELATIONS[relation].inverse or relation, subject
        first, second = self._name(subject), self._name(target)
        if relation in ("derivation", "participle") and not _share_a_root(first, second):
            if self._is_choosy:
                raise Unfit  # the root is that of two of their synonyms
            relation = "also_see"
        if relation == "hypernym" and " of " in second.bare:
            relation = "instance_hypernym"  # a lake is a body of water
        if relation in _OF_WORDS:
            first, second = Name(first.bare, first.bare), Name(second.bare, second.bare)
        frames = _PREDICATES | (_OF_VERBS if self._node(subject).pos == "v" else {})
        frame = frames.get(relation) or wording(relation).replace("{", "{{").replace("}", "}}")
        predicate = (frame if relation in frames else frame + " {0}").format(*second[1::-1])
        return f"{first.full} {agreeing(predicate, first)}"

    def _definition(self, synset: str, word: str) -> str:
        name, node = self._name(synset), self._node(synset)
        subject = quoted(name.full) if node.pos == "v" else name.full
        for is_first, part in _parts(node):
            if mention := self._mention(part, word):
                said = quoted(_clipped(part, mention.end()))
                if is_first:
                    return f"{subject} {agreeing('is defined as', name)} {said}"
                return f"the definition of {quoted(name.bare)} says {said}"
        if self._is_choosy:
            raise Unfit
        return f"the definition of {quoted(name.bare)} mentions {quoted(word_label(word))}"

    def _own_sentence(self, statement: Statement) -> str:
        """It may name a sense by another of its words, and then the one asked about is added."""
        text, lemmas = statement.text.removesuffix("."), list[str]()
        self._check_types(statement)
        for id in (statement.subject, statement.object):
            lemmas += self._node(id).lemmas
            own = self._own_word(id)
            if own and not self._mention(text, own):
                if self._node(id).pos != "n":
                    raise Unfit
                others = (self._mention(text, word) for word in self._words(id))
                if at := next(filter(None, others), None):
                    text = f"{text[: at.end()]} (or {word_label(own)}){text[at.end() :]}"
            name = self._name(id)
            if re.match(rf"{re.escape(name.bare)} (?:can|is) ", text, re.IGNORECASE):
                text = name.full + text[len(name.bare) :]  # the sense tells its article
        is_name = any(word[:1].isupper() and text.startswith(word) for word in lemmas)
        return text if is_name else text[:1].lower() + text[1:]

    def _check_types(self, statement: Statement) -> None:
        """The sky is not used for rain, nor is music made from a guitar."""
        for phrase, side, fitting in _TYPED:
            if phrase in statement.text:
                said = statement.text.partition(phrase)[side]
                for id in (statement.subject, statement.object):
                    is_there = any(self._mention(said, word) for word in self._words(id))
                    is_noun = self._node(id).pos == "n"
                    if is_there and is_noun and fitting.isdisjoint(self._meanings.names_above(id)):
                        raise Unfit

    def _words(self, synset: str) -> list[str]:
        return list(map(word_id, self._node(synset).lemmas))

    def _mention(self, text: str, word: str) -> re.Match[str] | None:
        """Where a text has a word, in any inflection."""
        if not word.isalnum():
            return re.search(re.escape(word).replace("_", "[ -]") + r"\w*", text, re.IGNORECASE)
        for match in _WORD.finditer(text):
            form = match[0].lower()
            if form == word or (
                (form[0] == word[0] or form in self._irregular)
                and any(base == word for _, base in possible_bases(form, self._irregular))
            ):
                return match
        return None

    def _name(self, synset: str) -> Name:
        self._check_sense(synset)
        node, kinds = self._node(synset), self._meanings.names_above(synset)
        if own := self._own_word(synset):
            word = node.name if node.name.endswith(f" of {own}") else self._spelt(own, node)
        elif (kind := plain_kind(node.name)) != word_id(node.name):
            word = kind
        else:
            lemmas = sorted(node.lemmas, key=lambda w: not w.startswith(f"{node.name} "))
            tries = product((_MAIN_SENSE, _USUAL_SENSE), lemmas)
            familiar = (w for n, w in tries if self._is_familiar(w, synset, n))
            if not (word := next(familiar, "" if self._is_choosy else node.name)):
                raise Unfit
        is_instance = not word.islower() and any(
            parent.relation == HYPERNYMS[1]
            for parent in self._meanings.concepts.one(synset).parents
        )
        return name_of(word, node, kinds, is_instance=is_instance)

    def _is_familiar(self, lemma: str, synset: str, least: float = _USUAL_SENSE) -> bool:
        """Whether a reader knows this word, and would take it in this sense."""
        word, node = word_id(lemma), self._node(synset)
        if node.source != WORDNET or (word in EVERYDAY and lemma == node.name):
            return True
        if min(map(wikipedia().frequency, _WORD.findall(word)), default=0) < _FAMILIAR:
            return word.count("_of_") == 1
        readings = self._meanings.readings(Term((word,), (), (node.pos or "n",)))
        is_usual = any(r.node.id == synset and r.weight >= least for r in readings)
        return is_usual and not self._usage.of_sense(word, node)

    def _check_sense(self, synset: str) -> None:
        """An offensive or archaic sense is fit only as the one that was asked about."""
        for meaning in (self._a, self._b):
            if synset in meaning.readings and (meaning.term.pins or len(meaning.readings) == 1):
                return
        node = self._node(synset)
        label = self._usage.of_sense(self._own_word(synset) or word_id(node.name), node)
        if label == "offensive" or (label and self._is_choosy):
            raise Unfit

    def _check_word(self, word: str) -> None:
        readings = self._meanings.readings(Term((word,)))
        if self._usage.labels.one(word) or not readings or readings[0].node.pos != "n":
            raise Unfit

    def _own_word(self, synset: str) -> str | None:
        found = [m.readings[synset] for m in (self._a, self._b) if synset in m.readings]
        return max(found, key=lambda reading: reading.weight).word if found else None

    def _node(self, synset: str) -> Node:
        return self._meanings.nodes.one(synset)

    @staticmethod
    def _spelt(word: str, node: Node) -> str:
        return next((lemma for lemma in node.lemmas if word_id(lemma) == word), word_label(word))


def definition_of(node: Node) -> str:
    return _clipped(next(_parts(node))[1])


def _parts(node: Node) -> Iterator[tuple[bool, str]]:
    """Each part of a definition, and whether it is the first: without asides, then with."""
    definition = (node.gloss or "").partition('"')[0]
    for text in (_ASIDE.sub("", definition), definition):
        for place, part in enumerate(text.split(";")):
            yield place == 0, part.strip(" :,").removesuffix("." if node.source == YOURS else "")


def _clipped(part: str, keep: int = 0) -> str:
    if len(part) <= _LONGEST_DEFINITION:
        return part
    cut = part.find(" ", max(keep, _LONGEST_DEFINITION - 30))
    return part if cut < 0 else f"{part[:cut].rstrip(',:')}…"


def _share_a_root(first: Name, second: Name) -> bool:
    return first.bare[:2].lower() == second.bare[:2].lower()
