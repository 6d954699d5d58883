"""Reads the facts' phrases, which have lost their articles and endings, and words them again."""

import json
import lzma
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lemminflect import getAllLemmas, getInflection

from lexpath.text.stopwords import STOP_WORDS

PREPOSITIONS = "of in on at with for from to by into as about under over through across".split()  # noqa: SIM905
# Lemmatising made these nouns into verbs.
RESTORED = {
    "grind": "ground", "build": "building", "leave": "leaves", "clothe": "clothes",
    "pant": "pants", "jean": "jeans", "physic": "physics", "wed": "wedding", "ceil": "ceiling",
    "meet": "meeting", "live room": "living room", "dine room": "dining room",
    "park lot": "parking lot", "swim pool": "swimming pool", "wash machine": "washing machine",
    "office build": "office building", "apartment build": "apartment building", "datum": "data",
    "scissor": "scissors", "even": "evening", "wait room": "waiting room", "sunglass": "sunglasses",
    "fry pan": "frying pan", "shop mall": "shopping mall", "bowl alley": "bowling alley",
    "rubber eraser": "eraser", "short": "shorts", "good": "goods", "kansa": "kansas",
}  # fmt: skip
# As the head of a phrase these say nothing, or are a part of an idiom.
EMPTY = frozenset(
    """something someone somebody anything everything nothing thing stuff object item one two three
    person lot kind type form sort way place part piece bit other others self oneself yourself
    front back top bottom side middle end inside outside use well today care sure""".split()  # noqa: SIM905
)
NUMBERS = frozenset("one two three four five six seven eight nine ten several".split())  # noqa: SIM905
LIGHT_VERBS = frozenset("be have get do go make take put give keep let use become".split())  # noqa: SIM905
COUNTED = ("artifact", "animal", "person", "body", "location", "plant")  # kinds of noun, mostly
_AFTER_A_PREPOSITION = re.compile(
    rf" ({'|'.join(PREPOSITIONS)}) (?:(a|the)n? )?([a-z]+)(?=[,.;]| (?:and|or|to|in|is|that|with) )"
)


class Slot(NamedTuple):
    word: str  # the id of a word of the wordnet
    pos: str


class Phrase(NamedTuple):
    text: str
    head: Slot | None  # None if it says too little to be tied
    objects: tuple[Slot, ...] = ()


def count_usage(shards: list[Path]) -> Counter:
    """How often each noun ends a phrase after each preposition, and after each article or none."""
    usage = Counter()
    for shard in shards:
        with lzma.open(shard, "rt", encoding="utf-8") as lines:
            for line in lines:
                for preposition, article, noun in _AFTER_A_PREPOSITION.findall(
                    json.loads(line)["text"]
                ):
                    usage.update([(article, noun), (preposition, noun)])
    return usage


class English:
    """Each method gives None for a phrase of another shape than it reads."""

    def __init__(self, senses, usage: Counter) -> None:
        self._senses, self._usage = senses, usage

    def noun(self, words: list[str], article: bool = True) -> Phrase | None:
        """A noun of the wordnet, perhaps after "your" or an adjective."""
        own = words[:1] == ["your"]
        words = words[own:]
        for start in range(min(2, len(words))):
            name = " ".join(words[start:])
            name = RESTORED.get(name, name)
            if self._is(name, "n", 0.1) and (not start or self._modifies(words[0])):
                slot = Slot(name.replace(" ", "_"), "n")
                first = self._senses.of(slot)[0]
                spelt = next(w for w in first.lemmas if w.lower() == name)
                is_name = self._senses.is_name(first)
                is_name |= spelt.istitle() and first.kind in ("time", "location", "communication")
                text = " ".join([*words[:start], spelt])
                if own:
                    text = f"your {text}"
                elif article and not is_name:
                    text = self._with_article(text, first)
                return Phrase(text, None if name in EMPTY else slot)
        return None

    def verb(self, words: list[str], ending: str = "VB") -> Phrase | None:
        """A verb, perhaps with an object, a prepositional phrase, or both."""
        for length in (2, 1):
            name, rest = " ".join(words[:length]), words[length:]
            if len(words) < length or not (name in LIGHT_VERBS or self._is(name, "v", 0.08)):
                continue
            if length == 2 and words[1] not in ("up", "down", "out", "off", "away"):
                continue
            cut = next((at for at, word in enumerate(rest) if word in PREPOSITIONS), len(rest))
            nouns = [self._object(part) for part in (rest[:cut], rest[cut + 1 :]) if part]
            if None in nouns or rest[cut:][-1:] == rest[cut:][:1] != [] or name == "be":
                continue
            if rest[cut:][:1] == ["to"] and self._is(rest[-1], "v", 0.3) and name != "go":
                continue
            texts = [noun.text for noun in nouns]
            texts[-1:-1] = rest[cut : cut + 1]
            text = " ".join([getInflection(words[0], ending)[0], *words[1:length], *texts])
            head = None if name in LIGHT_VERBS else Slot(name.replace(" ", "_"), "v")
            if head or nouns:
                return Phrase(text, head, tuple(noun.head for noun in nouns if noun.head))
        return None

    def adjective(self, words: list[str]) -> Phrase | None:
        name = " ".join(words[words[0] == "very" :])
        return (
            Phrase(" ".join(words), Slot(name.replace(" ", "_"), "a"))
            if self._is(name, "a", 0.4)
            else None
        )

    def activity(self, words: list[str], ending: str = "VBG") -> Phrase | None:
        """A noun or a verb, whichever its first word more often is."""
        noun, verb = self.noun(words), self.verb(words, ending)
        return verb if verb and (not noun or self._is(words[0], "v", 0.5)) else noun

    def place(self, words: list[str]) -> Phrase | None:
        given = words[0] if words[0] in ("in", "on", "at", "under") else None
        phrase = self.noun(words[bool(given) :])
        usual = max(("in", "on", "at"), key=lambda word: self._usage[word, words[-1]])
        return phrase and phrase._replace(text=f"{given or usual} {phrase.text}")

    def _object(self, words: list[str]) -> Phrase | None:
        if words in (["something"], ["someone"], ["yourself"], ["home"]):
            return Phrase(words[0], None)
        if self._is(words[-1], "a", 0.5):  # "get drunk" has no object
            return None
        return Phrase("people", None) if words == ["person"] else self.noun(words)

    def _modifies(self, word: str) -> bool:
        return word not in NUMBERS and self._is(word, "a", 0.6)

    def _is(self, name: str, pos: str, share: float) -> bool:
        """Whether the word has this part of speech in at least that share of its uses."""
        is_content = name not in STOP_WORDS and len(name) > 1 and not name.isdecimal()
        return is_content and self._senses.share(name.replace(" ", "_"), pos) >= share

    def _with_article(self, text: str, sense) -> str:
        last = text.split()[-1]
        a, the, bare = (self._usage[article, last] for article in ("a", "the", ""))
        if last in ("sun", "moon", "sky", "earth", "ground", "ocean", "sea", "world", "internet"):
            return f"the {text}"
        is_counted = a * (15 if sense.kind in COUNTED else 2) >= bare
        if a + bare < 3:
            is_counted = sense.kind not in ("food", "substance")
        if is_plural(last) or not is_counted:
            return f"the {text}" if the > 20 * (a + bare + 1) else text
        return f"{'an' if re.match('[aeio]|hour|hon|u(?!.[aeiou])', text) else 'a'} {text}"


@cache
def is_plural(noun: str) -> bool:
    lemmas = getAllLemmas(noun, "NOUN").get("NOUN", (noun,))
    return noun in ("clothes", "scissors", "pants", "jeans", "outdoors") or (
        lemmas[0] != noun and noun[-3:] != "ics"
    )
