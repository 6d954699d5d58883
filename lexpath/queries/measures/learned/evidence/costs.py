"""The bounds of learned costs, and the traits of an edge that add to its cost."""

GRID = 0.25  # the search is fast when a node's edges have few different costs
CHEAPEST = 0.5
SYNONYMS = 2 * CHEAPEST  # no association is cheaper than the way through a shared synset

# What each trait is taken to cost before any ratings are seen.
FIRST_GUESS = {
    "sense": 0.0,
    "sense: vector gap": 1.0,
    "sense: rarity": 0.2,
    "hierarchy": 0.2,
    "alike": 0.2,
    "same root": 0.2,
    "antonym": 0.2,
    "part or topic": 0.2,
    "usage or region": 2.0,
    "pointer: vector gap": 1.0,
    "pointer: hub": 0.2,
    "gloss: differentia": 0.2,
    "gloss: genus": 0.0,
    "gloss: example": 0.2,
    "gloss: denied": 1.0,
    "gloss: vector gap": 1.0,
    "gloss: between senses": 0.3,
    "gloss: gap of the senses": 0.7,
    "gloss: gap of the words": 0.7,
    "gloss: common word": 0.2,
    "gloss: long definition": 0.2,
    "association": 0.0,
    "association: vector gap": 1.0,
    "association: between senses": 0.5,
    "association: gap of the senses": 0.7,
    "association: gap of the words": 0.7,
    "association: low PMI": 0.2,
    "association: few meetings": 0.2,
}
