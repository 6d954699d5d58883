"""From one term to others by GDS Dijkstra, which need only reach the ball around each of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from lexpath.graph.weights import TICKS
from lexpath.graphdb.connection import Refused
from lexpath.queries.stores.gds.ball import Ball
from lexpath.queries.stores.gds.links import GATES
from lexpath.queries.stores.gds.projection import Projection

_ATTEMPTS = 3


@dataclass
class Goal:
    """A target, and the cheapest way to it so far."""

    ball: Ball
    cost: int  # at first, the cost to beat
    nodes: list[int] = field(default_factory=list)  # from a start of the source into the ball

    def offer(self, cost: int, nodes: list[int]) -> None:
        if cost < self.cost:
            self.cost, self.nodes = cost, [node for node in nodes if node < GATES]


def search(projection: Projection, source: Ball, goals: Sequence[Goal]) -> None:
    """Give each goal its cheapest path, if there is one below its cost."""
    for start, offset in sorted(source.open.items(), key=lambda item: item[1]):
        for goal in goals:
            if start in goal.ball.costs:
                goal.offer(offset + goal.ball.costs[start], [start])
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                _from_start(projection, start, offset, goals)
                break
            except Refused:  # a projection is lost at a restart, and anyone may drop it
                if not attempts_left:
                    raise
                projection.make()


def _from_start(projection: Projection, start: int, offset: int, goals: Sequence[Goal]) -> None:
    # A path that enters a ball still has at least the ball's radius to go.
    radii = [(goal, goal.ball.radius) for goal in goals]
    entrances = defaultdict(list)
    for goal in goals:
        for node, rest in goal.ball.open.items():
            if offset + rest < goal.cost:
                entrances[node].append((goal, rest))
    if not entrances:
        return
    horizon = 0.0
    with projection.dijkstra(start, list(entrances)) as rows:
        for weight, nodes in rows:
            cost = offset + round(weight * TICKS)
            for goal, rest in entrances.get(nodes[-1], ()):
                goal.offer(cost + rest, nodes)
            if cost >= horizon or nodes[-1] in entrances:
                horizon = max(goal.cost - radius for goal, radius in radii)
            if cost >= horizon:
                break
