"""The words nearest to a term, by growing a ball outward and another inward."""

from heapq import nsmallest

from lexpath.queries.stores.gds.ball import Ball
from lexpath.queries.stores.gds.links import Link
from lexpath.queries.stores.gds.records import pos_of_word
from lexpath.queries.stores.gds.state import State

_LOOK_AHEAD = 10
_STEPS = 16  # to the limit. A longer one would read hubs that turn out to be too far


def nearest_words(
    state: State, outward: Ball, inward: Ball, n: int, pos: str | None, limit: int
) -> dict[str, list[Link]]:
    """The path to or from each of the n nearest words with a sense in `pos`, by cost and id."""
    balls, seen = (outward, inward), set(outward.words)
    words: dict[int, str] = {}

    def cost(node: int) -> int:
        return min(ball.costs.get(node, limit) for ball in balls)

    # The n words that look nearest so far set how far there is any need to read.
    farthest = limit - 1
    while True:
        radius = min(outward.radius, inward.radius)
        reached = {node for ball in balls for node, to in ball.costs.items() if to <= farthest}
        unseen = reached - seen
        settled = sum(cost(node) <= radius for node in unseen)
        if asked := nsmallest(settled + _LOOK_AHEAD * n, unseen, key=cost):
            seen.update(asked)
            rows = state.ask("words_among", numbers=asked)
            words |= {node: id for node, id, synsets in rows if (pos or "") in pos_of_word(synsets)}
        nearest = sorted(words, key=lambda node: (cost(node), words[node]))[:n]
        if len(nearest) == n:
            farthest = cost(nearest[-1])
        if radius >= farthest:
            break
        for ball in balls:
            if ball.radius < (within := min(radius + limit / _STEPS, farthest)):
                ball.grow(within, farthest)
    return {
        words[node]: (outward if outward.costs.get(node) == cost(node) else inward).path_to(node)
        for node in nearest
    }
