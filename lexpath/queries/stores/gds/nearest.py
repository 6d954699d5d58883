"""The words nearest to a term, by growing a ball outward and another inward."""

from collections.abc import Callable, Collection
from heapq import nsmallest

from lexpath.queries.stores.gds.ball import Ball, grow
from lexpath.queries.stores.gds.edges import Edge

_LOOK_AHEAD = 10
_STEPS = 16  # to the limit. A longer one would read hubs that turn out to be too far


def nearest_words(
    balls: tuple[Ball, Ball],
    wanted_among: Callable[[Collection[int]], dict[int, str]],
    n: int,
    limit: int,
) -> dict[str, list[Edge]]:
    """The path to or from each of the n nearest wanted words, by cost and id."""
    outward, inward = balls
    seen, words = set(outward.words), dict[int, str]()

    def cost(node: int) -> int:
        return min(outward.costs.get(node, limit), inward.costs.get(node, limit))

    # The n words that look nearest so far set how far there is any need to read.
    farthest = limit - 1
    while True:
        radius = min(outward.radius, inward.radius)
        reached = {node for ball in balls for node, to in ball.costs.items() if to <= farthest}
        unseen = reached - seen
        settled = sum(cost(node) <= radius for node in unseen)
        asked = nsmallest(settled + _LOOK_AHEAD * n, sorted(unseen), key=cost)
        seen.update(asked)
        words |= wanted_among(asked)
        nearest = sorted(words, key=lambda node: (cost(node), words[node]))[:n]
        if len(nearest) == n:
            farthest = cost(nearest[-1])
        if radius >= farthest:
            break
        for ball in balls:
            if ball.radius < (within := min(radius + limit / _STEPS, farthest)):
                grow([ball], within, farthest)
    return {
        words[node]: (outward if outward.costs.get(node) == cost(node) else inward).path_to(node)
        for node in nearest
    }
