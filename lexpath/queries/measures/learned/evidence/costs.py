"""The bounds of learned costs."""

GRID = 0.25  # the search is fast when a node's edges have few different costs
CHEAPEST = 0.5
SYNONYMS = 2 * CHEAPEST  # no association is cheaper than the way through a shared synset
