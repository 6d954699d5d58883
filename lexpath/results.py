"""What queries return. As JSON, each is what HTTP returns and `--json` prints.

A measure explains itself by filling the fields of `Relatedness` that suit it. The terminal and
the page show whichever are filled, so a new measure needs no code there.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Node:
    id: str  # a word's lemma, such as tracked_vehicle, or a synset's id, such as 10131898-n
    kind: Literal["word", "synset"]
    label: str  # a word with spaces, or a synset's words with commas between them
    gloss: str | None = None
    lemmas: tuple[str, ...] = ()  # a synset's words, the usual one first
    pos: str | None = None  # a synset's part of speech: n, v, a or r
    source: str = "WordNet"  # or "supplement", which is model-written, "ConceptNet" or "yours"

    @property
    def name(self) -> str:
        """The word itself, or a synset's first word."""
        return self.lemmas[0] if self.lemmas else self.label


@dataclass(frozen=True, slots=True)
class Step:
    source: Node
    relation: str
    target: Node
    cost: float
    text: str | None = None  # an everyday fact's own sentence


@dataclass(frozen=True, slots=True)
class Route:
    """One path and its cost."""

    cost: float
    path: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Provenance:
    """What gave a result. `info` has the rest."""

    name: str
    id: str  # a digest of the network's nodes, edges, weights and corpus
    wordnet: str
    weights: str  # "published", or the digest of a user's own
    corpus: str


@dataclass(frozen=True, slots=True)
class Part:
    """One piece of evidence in a score."""

    name: str
    value: float
    share: float  # what it adds to the score; below 0 if it takes away


@dataclass(frozen=True, slots=True)
class Weighted:
    """A word or concept, and how much it counts."""

    label: str
    weight: float


@dataclass(frozen=True, slots=True)
class Link:
    """A word of one text and its match in the other. None means that it has no match."""

    a: str | None
    b: str | None
    score: float
    weight: float
    note: str | None = None  # such as "opposites", "negated" or "numbers differ"


@dataclass(frozen=True, slots=True)
class Gloss:
    """A gloss chosen by ICGR for a word and one of its associates."""

    synset: Node
    associate: str
    words: tuple[str, ...]
    gssi: float
    lssi: float
    icgr: float


@dataclass(frozen=True, slots=True)
class Expansion:
    """What one word of a text brings to the overlap."""

    text: Literal["a", "b"]
    word: str
    threshold: float
    rvs: tuple[Weighted, ...]
    glosses: tuple[Gloss, ...] = ()


@dataclass(frozen=True, slots=True)
class Fact:
    """One statement on which a reason rests."""

    text: str
    source: str  # WordNet, ConceptNet, Wikipedia, supplement or yours


@dataclass(frozen=True, slots=True)
class Relatedness:
    """How related `a` and `b` are, from 0 to 1, and why.

    `reason` and `facts` are evidence for the tie. The other fields tell how the score was made.
    """

    a: str
    b: str
    measure: str
    score: float
    network: Provenance
    cost: float | None = None  # None if no path is cheap enough to score, or the measure has none
    path: tuple[Step, ...] = ()  # in the cheaper direction, so it may run from b to a
    used: tuple[str, str] | None = None  # the base forms that stood for a and b
    notes: tuple[str, ...] = ()
    paths: tuple[Route, ...] = ()  # on request: the cheapest paths, whichever way they run
    reverse: Route | None = None  # with `paths`: the cheapest in the other direction
    value: float | None = None  # the textbook value, where the score is scaled from one
    ancestor: Node | None = None
    opposites: bool = False
    parts: tuple[Part, ...] = ()
    shared: tuple[Weighted, ...] = ()  # the words or concepts that both sides reach
    alignment: tuple[Link, ...] = ()
    expansions: tuple[Expansion, ...] = ()
    reason: str = ""  # one plain sentence
    facts: tuple[Fact, ...] = ()  # none if the reason claims no tie
    path_counts: bool = True  # False for a path that was asked for but has no part in the score
    read_as: tuple[str, str] | None = None  # the label or definition that stood for a concept

    @property
    def is_accounted_for(self) -> bool:
        """Whether any field tells how the score was made."""
        return any(
            (self.path, self.ancestor, self.parts, self.shared, self.alignment, self.expansions)
        )

    @property
    def captions(self) -> list[str]:
        """What stands beside the score: the measure, any cost or textbook value, and opposition."""
        cost = [] if self.cost is None else [f"cost {self.cost:.2f}"]
        value = [] if self.value is None else [f"textbook value {self.value:.4g}"]
        return [self.measure, *cost, *value, *["opposites"] * self.opposites]

    @property
    def readings(self) -> list[tuple[str, str]]:
        """Each word that was read as another, such as "mice", and that other."""
        used = () if self.alignment else (id.replace("_", " ") for id in self.used or ())
        pairs = zip((self.a, self.b), used, strict=False)
        return [(typed, w) for typed, w in pairs if w != typed.strip().lower().partition("#")[0]]


@dataclass(frozen=True, slots=True)
class Neighbour:
    word: str
    score: float
    cost: float | None
    path: tuple[Step, ...]
    sense: Node | None = None  # of the word asked about, if that has several
    reason: str = ""
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True, slots=True)
class Option:
    word: str
    score: float | None  # None for an unknown word
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice:
    stem: str
    answer: str
    tied: tuple[str, ...]  # every option with the best score, the answer first
    options: tuple[Option, ...]  # in the order given
    reason: Relatedness


@dataclass(frozen=True, slots=True)
class Neighbours:
    """What `near` gives over HTTP and with --json."""

    word: str
    measure: str
    neighbours: tuple[Neighbour, ...]
    network: Provenance
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Sense:
    synset: Node
    pos: str  # n, v, a or r
    rank: int  # from 1, within the part of speech
    count: int  # how often it was tagged in SemCor
    cost: float
    word: str = ""  # the base form that has this sense; word#pos#rank pins it


@dataclass(frozen=True, slots=True)
class RunnerUp:
    sense: Sense
    confidence: float


@dataclass(frozen=True, slots=True)
class Tag:
    """The sense that a word or entry has at one place of a text."""

    start: int  # in characters
    end: int
    text: str  # as it was typed
    sense: Sense | None  # None only for a target that the network lacks
    confidence: float  # the chance that the sense is right
    runners_up: tuple[RunnerUp, ...] = ()


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    """The edges out of a node: the cheapest few of each relation, and how many there are in all."""

    node: Node
    steps: tuple[Step, ...]
    totals: dict[str, int]


@dataclass(frozen=True, slots=True)
class MeasureInfo:
    name: str
    takes: Literal["words", "texts"]  # a measure of texts takes words too
    summary: str
    default: bool  # for what it takes
    leading: bool  # one of the few that most people need


@dataclass(frozen=True, slots=True)
class Info:
    """What a network holds and what it was made from."""

    network: Provenance
    store: str  # the snapshot's folder, or the server's address
    nodes: int
    words: int
    synsets: int
    edges: int
    weights: dict[str, float]  # alpha, beta, M, K, and each relation's cost
    version: str  # of lexpath


@dataclass(frozen=True, slots=True)
class Depth:
    """Where one sense of a word stands in the hierarchy."""

    word: str
    depth: int  # the synsets on the shortest way up, so 1 for a root
    chain: tuple[Node, ...]  # those synsets, from the sense to its root


@dataclass(frozen=True, slots=True)
class Depths:
    word: str
    senses: tuple[Depth, ...]
    network: Provenance


@dataclass(frozen=True, slots=True)
class Structure:
    """The Semantic Structural Information of a gloss word `a` about an associate `b`."""

    a: Depth
    b: Depth
    ancestor: Node | None  # the nearest that they share
    local_depth: int
    hypernyms: int
    gssi: float
    lssi: float
    ssi: float
    network: Provenance
