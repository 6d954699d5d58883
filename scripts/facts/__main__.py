"""Make lexpath/data/facts.tsv from ConceptNet's rows of relation, source and target.

Usage: python -m scripts.facts FACTS.tsv WIKIPEDIA.jsonl.xz...

The articles of Wikipedia only show which nouns take "a", "in" or "on". A row is kept if both its
ends can be read as the relation expects, and their senses are clear. Then run anchor_senses.py.
"""

import sys
from pathlib import Path

from lexpath.storage.home import SHIPPED
from scripts.facts.english import English, Phrase, count_usage, is_plural
from scripts.facts.senses import Senses

ALIVE = {"animal", "person", "top"}
PLACES = {"artifact", "location", "object", "group", "body", "plant", "substance"}
THINGS = ALIVE | PLACES - {"group", "location"} | {"food", "possession", "communication"}
# ConceptNet's relation: ours, how each end is read, the kinds of noun expected, and the sentence.
# Those that deny, define or say no more than "related" are left out.
RELATIONS = {
    "AtLocation": ("found_at", "noun", "place", THINGS, PLACES, "{} can be found {}"),
    "UsedFor": ("used_for", "noun", "purpose", THINGS - ALIVE, None, "{} {be} used {}"),
    "CapableOf": ("capable_of", "noun", "verb", THINGS, None, "{} can {}"),
    "ReceivesAction": ("undergoes", "noun", "passive", THINGS, None, "{} can be {}"),
    "HasProperty": ("has_property", "noun", "adjective", THINGS, None, "{} can be {}"),
    "HasA": ("has", "noun", "noun", THINGS, THINGS, "{} can have {}"),
    "PartOf": ("belongs_to", "noun", "noun", THINGS, THINGS, "{} can be part of {}"),
    "MadeOf": ("made_from", "noun", "material", THINGS, THINGS, "{} can be made from {}"),
    "HasPrerequisite": ("requires", "activity", "activity", None, None, "{} may require {}"),
    "Causes": ("leads_to", "activity", "activity", None, None, "{} can lead to {}"),
    "HasSubevent": ("involves", "activity", "action", None, None, "{} can involve {}"),
    "MotivatedByGoal": ("motivated_by", "action", "verb", None, None, "one reason for {} is to {}"),
    "Desires": ("wants", "noun", "wish", ALIVE, None, "{} may want {}"),
    "IsA": ("example_of", "noun", "noun", None, None, "{} {be} {}"),
}
RELATIONS["HasFirstSubevent"] = RELATIONS["HasLastSubevent"] = RELATIONS["HasSubevent"]
DENIALS = {"not", "no", "never", "n't", "nothing", "cannot", "can't", "don't", "without"}
# Beside the list of offensive words: in these rows, such words mark a joke, an insult or a cliché.
UNFIT = frozenset(
    """sex sexy sexual penis vagina breast orgasm masturbate masturbation copulate procreate porn
    pornography condom naked nude rape prostitute erection ejaculate semen sperm dildo vibrator
    butt ass anus fart pee poop poo shit piss crap tit suicide stupid idiot moron dumb ugly fat evil
    gay lesbian homosexual heterosexual woman man men girl boy wife husband lady guy female male
    blonde redneck terrorist slave god jew muslim christian catholic arab american mexican
    democrat republican liberal conservative genocide kill murder torture""".split()  # noqa: SIM905
) | {"make love", "get laid"}
SURE, LEAST_AGREEMENT = 0.55, 0.1


def read_end(english: English, shape: str, words: list[str]) -> Phrase | None:
    if shape in ("purpose", "wish"):
        phrase = english.activity(words, "VB")
        is_noun = phrase and phrase.head and phrase.head.pos == "n"
        before = ("for " if shape == "purpose" else "") if is_noun else "to "
        return phrase and phrase._replace(text=before + phrase.text)
    if shape == "passive":
        is_plain = len(words) == 1 or words[1] in ("in", "on", "with", "from", "at")
        return english.verb(words, "VBN") if is_plain and words[0] != "find" else None
    if shape == "action":
        return english.verb(words, "VBG")
    if shape == "material":
        return english.noun(words, article=False)
    return getattr(english, shape)(words)


def readable(rows, english: English, unfit: set[str]):
    """Each row that is fit to show and can be read: its relation, sentence and two phrases."""
    for name, *ends in rows:
        ends = [end.split() for end in ends]
        said = {*ends[0], *ends[1], *map(" ".join, ends)}
        if name not in RELATIONS or not all(ends) or said & (DENIALS | unfit):
            continue
        _, *shapes, _, _, frame = RELATIONS[name]
        source, target = (read_end(english, *end) for end in zip(shapes, ends, strict=True))
        if (
            source
            and target
            and (source.head or source.objects)
            and (target.head or target.objects)
        ):
            be = "are" if is_plural(source.text.split()[-1]) else "is"
            text = frame.format(source.text, target.text, be=be)
            yield name, text[0].upper() + text[1:], source, target


def slots_of(phrase: Phrase) -> list:
    return [slot for slot in (phrase.head, *phrase.objects) if slot]


def edges_of(name: str, source: Phrase, target: Phrase, senses: Senses, offensive: set[str]):
    """The relation joins the two heads. Any other noun only goes with the other end."""
    relation, _, _, *expected, _ = RELATIONS[name]
    left, right = slots_of(source), slots_of(target)
    if {slot.word for slot in left} & {slot.word for slot in right}:
        return
    kinds = [expected[0]] * len(left) + [expected[1]] * len(right)
    chosen = dict(zip(left + right, senses.choose(left + right, kinds), strict=True))
    if any(sense.id in offensive for sense, _ in chosen.values()):
        return
    # "Baking a cake may require an oven" is about cakes, and not about all baking.
    subject, chance = chosen[(source.objects or left)[0]]
    if chance < SURE or (expected[0] and subject.kind not in expected[0] | PLACES):
        return
    if subject.kind == "person" and relation in ("has_property", "example_of", "undergoes"):
        return  # opinions of people
    for slot in right:
        sense, chance = chosen[slot]
        is_direct = slot == target.head and not source.objects
        is_typed = not expected[1] or sense.kind in expected[1] | PLACES
        above = senses.ancestors(subject.id)
        if relation == "example_of":
            is_typed = sense.kind == subject.kind or "food" in (sense.kind, subject.kind)
        is_new = sense.id not in above and subject.id not in senses.ancestors(sense.id)
        if (
            chance >= SURE
            and is_typed
            and is_new
            and senses.agreement(subject, sense) > LEAST_AGREEMENT
        ):
            yield subject.pin, relation if is_direct else "goes_with", sense.pin


def facts(rows, senses: Senses, english: English) -> list[tuple[str, ...]]:
    """ConceptNet lists its surest rows first, so the first sentence for an edge is kept."""
    listed = [line.split("\t") for line in (SHIPPED / "offensive.tsv").read_text().splitlines()[1:]]
    unfit = UNFIT | {word for word, synset in listed if not synset}
    offensive = {synset for _, synset in listed}
    read = list(readable(rows, english, unfit))
    for _, _, source, target in read:
        senses.meet(slots_of(source) + slots_of(target))
    found = {}
    for name, text, source, target in read:
        for edge in edges_of(name, source, target, senses, offensive):
            found.setdefault(edge, text)
    return [(*edge, text) for edge, text in found.items()]


def write(found: list[tuple[str, ...]]) -> None:
    rows = [("source", "relation", "target", "text"), *sorted(found)]
    (SHIPPED / "facts.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")


if __name__ == "__main__":
    file, *shards = map(Path, sys.argv[1:])
    senses = Senses()
    rows = [line.split("\t") for line in file.read_text(encoding="utf-8").splitlines()[1:]]
    write(facts(rows, senses, English(senses, count_usage(shards))))
