"""A miniature wordnet, written in Princeton's file format so that the real loader reads it."""

from collections import defaultdict

from lexpath.graph.relations import RELATIONS

# key and part of speech | words | pointers | gloss. Each pointer's inverse is added, and a word's
# senses are ranked in the order of these lines.
SYNSETS = """
entity n | entity | | that which exists
person n | person individual | @ entity | a human being; "there was too much for one person to do"
religious n | religious | @ person | a member of an order who is bound by vows
monk n | monk monastic | @ religious | a male religious living in a cloister
priest n | priest | @ person | a person who performs religious rites
prophet n | prophet oracle seer | @ person | an authoritative person who divines the future
oracle n | oracle | @ entity | a prophecy revealed by a priest
animal n | animal beast | @ entity | a living thing that moves
dog n | dog domestic_dog | @ animal | a domestic animal that barks
cat n | cat | @ animal | a small domestic animal that hunts mice
mouse n | mouse | @ animal | a small animal with a long tail
artifact n | artifact | @ entity | a thing made by a person
vehicle n | vehicle | @ artifact | an artifact that moves a person
car n | car auto automobile | @ vehicle %p wheel | a vehicle with four wheels
tracked n | tracked_vehicle | @ vehicle | a vehicle that moves on tracks
wheel n | wheel | @ artifact | a round frame that turns
cloister n | cloister | @ artifact | the residence of a religious community
lounge n | lounge sofa | @ artifact | a seat for more than one person
cafe n | cafe coffee_shop | @ artifact | a small restaurant that sells coffee
software n | software | @ artifact | programs that run on a computer
program n | program | @ software | instructions that a computer can run
computer n | computer | @ artifact | a machine for calculating
food n | food | @ entity | what an animal eats
coffee n | coffee java | @ food | a bitter drink
icecream n | ice_cream | @ food | a frozen food
place n | place | @ entity | a point in space
city n | city | @ place | a large place where many people live
london n | London | @i city | the capital city of England
us n | US United_States | @i place | a country in North America
shore n | bank shore | @ place | land beside a river
bank n | bank | @ artifact | an institution that keeps money
river n | river | @ place | a large stream of water
money n | money | @ artifact | what a person buys things with
letter n | u | @ entity | the 21st letter of the alphabet
nerve n | nerve | @ entity | a bundle of fibres in an animal
act v | act | | perform an action
move v | move go | @ act | change place
run v | run | @ move | move fast on foot
sit v | sit | @ act | be seated
sprawl v | lounge sprawl | @ sit | sit comfortably
buy v | buy purchase | @ act * pay | obtain with money
pay v | pay | @ act | give money
deposit v | bank deposit | @ pay + bank | put money into a bank
live v | live dwell | | make one's home in a place
good a | good | ! bad & fine | having desirable qualities
bad a | bad | & awful | having undesirable qualities
fine s | fine | | of high quality
awful s | awful terrible | | exceptionally unpleasant
small a | small little | ! large | below average in size
large a | large big | | above average in size
neural a | neural | \\ nerve | of or relating to a nerve
well r | well | \\ good | in a good manner
clock r | o'clock | | according to the clock
"""
EXCEPTIONS = {"n": "mice mouse\n", "v": "bought buy\nran run\nsat sit\n", "a": "better good\n"}
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_LINE = 500  # every line of a data file is this long, so that offsets are known beforehand
_ROWS = [[cell.strip() for cell in line.split("|")] for line in SYNSETS.strip().splitlines()]
_KIND = dict(row[0].split() for row in _ROWS)
_POS = {key: kind.replace("s", "a") for key, kind in _KIND.items()}
_OFFSET = {
    key: _LINE * place
    for pos in FILES
    for place, key in enumerate((key for key in _POS if _POS[key] == pos), 1)
}


def synset(key):
    """The id of a synset in SYNSETS."""
    return f"{_OFFSET[key]:08d}-{_POS[key]}"


def write_wordnet(folder):
    folder.mkdir(parents=True, exist_ok=True)
    pointers, senses = _pointers(), defaultdict(list)
    data = {pos: ["  1 WordNet 0.1 Copyright: a miniature for tests"] for pos in FILES}
    for key, (_, words, _, gloss) in zip(_KIND, _ROWS, strict=True):
        lemmas = [f"{word} 0" for word in words.split()]
        links = [f"{symbol} {_OFFSET[to]:08d} {_POS[to]} 0000" for symbol, to in pointers[key]]
        head = f"{_OFFSET[key]:08d} 03 {_KIND[key]} {len(lemmas):02x}"
        data[_POS[key]].append(" ".join([head, *lemmas, f"{len(links):03d}", *links, "|", gloss]))
        for word in words.lower().split():
            senses[word, _POS[key]].append(f"{_OFFSET[key]:08d}")
    counts = []
    for pos, name in FILES.items():
        assert max(map(len, data[pos])) < _LINE
        lines = "".join(line.ljust(_LINE - 1) + "\n" for line in data[pos])
        (folder / f"data.{name}").write_bytes(lines.encode())
        entries = sorted((word, ids) for (word, of), ids in senses.items() if of == pos)
        index = [f"{w} {pos} {len(ids)} 0 {len(ids)} 0 {' '.join(ids)}\n" for w, ids in entries]
        (folder / f"index.{name}").write_text("".join(index))
        (folder / f"{name}.exc").write_text(EXCEPTIONS.get(pos, ""))
        counts += [
            f"{word}%{'nvar'.index(pos) + 1}:03:{rank:02d}:: {offset} {rank} {10 // rank}\n"
            for word, ids in entries
            for rank, offset in enumerate(ids, 1)
        ]
    (folder / "index.sense").write_text("".join(sorted(counts)))
    return folder


def _pointers():
    inverse = {
        row.pointer: RELATIONS[row.inverse].pointer for row in RELATIONS.values() if row.inverse
    }
    pointers = defaultdict(list)
    for key, row in zip(_KIND, _ROWS, strict=True):
        fields = row[2].split()
        for symbol, target in zip(fields[::2], fields[1::2], strict=True):
            pointers[key].append((symbol, target))
            if symbol in inverse:
                pointers[target].append((inverse[symbol], key))
    return pointers
