"""The words nearest to a term, by growing a ball outward and another inward."""

from lexpath.queries.neo4j.ball import Ball
from lexpath.queries.neo4j.links import Link
from lexpath.queries.neo4j.records import pos_of_word
from lexpath.queries.neo4j.state import State


def nearest_words(
    state: State, outward: Ball, inward: Ball, n: int, pos: str | None, limit: int
) -> dict[str, list[Link]]:
    """The path to or from each of the n nearest words with a sense in `pos`, by cost and id."""
    balls, seen = (outward, inward), set(outward.words)
    words: dict[int, str] = {}

    def cost(node: int) -> int:
        return min(ball.costs.get(node, limit) for ball in balls)

    while True:
        radius = min(outward.radius, inward.radius, limit - 1)
        settled = {node for ball in balls for node, to in ball.costs.items() if to <= radius} - seen
        seen |= settled
        for number, id, synsets in (
            state.ask("words_among", numbers=list(settled)) if settled else ()
        ):
            if (pos or "") in pos_of_word(synsets):
                words[number] = id
        if len(words) >= n or radius == limit - 1:
            break
        min(balls, key=lambda ball: ball.radius).grow(limit)
    nearest = sorted(words, key=lambda node: (cost(node), words[node]))[:n]
    return {
        words[node]: (outward if outward.costs.get(node) == cost(node) else inward).path_to(node)
        for node in nearest
    }
