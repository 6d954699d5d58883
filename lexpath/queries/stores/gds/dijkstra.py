"""From one term to others by GDS Dijkstra, which need only reach the ball around each of them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from lexpath.graph.weights import TICKS
from lexpath.graphdb.connection import Refused
from lexpath.queries.stores.gds.ball import Ball
from lexpath.queries.stores.gds.edges import GATES
from lexpath.queries.stores.gds.projection import Projection


@dataclass
class Target:
    """The ball around a term, and the cheapest way to the term so far."""

    ball: Ball
    cost: int  # at first, the cost to beat
    nodes: list[int] = field(default_factory=list)  # from a start of the source into the ball

    def offer(self, cost: int, nodes: list[int]) -> None:
        if cost < self.cost:
            self.cost, self.nodes = cost, [node for node in nodes if node < GATES]

    def passes_a_pinned_word(self, source: Ball) -> bool:
        """GDS cannot be told to keep out of one."""
        barred = {*source.barred, *self.ball.barred}
        if not (barred and self.nodes):
            return False
        rest = [edge[0] for edge in self.ball.path_to(self.nodes[-1])]
        return not barred.isdisjoint(self.nodes + rest)


def search(projection: Projection, source: Ball, targets: Sequence[Target]) -> bool:
    """Give each target its cheapest path, if one beats its cost. Returns whether GDS could.

    It cannot start from a node with no edge, nor search a projection that is dropped as it is made.
    """
    for is_retry in (False, True):
        if is_retry:  # a projection is lost at a restart, and anyone may drop it
            projection.make()
        with suppress(Refused):
            for offset, start in sorted((cost, node) for node, cost in source.open.items()):
                _from_start(projection, start, offset, targets)
            return True
    return False


def _from_start(projection: Projection, start: int, offset: int, targets: Sequence[Target]) -> None:
    entrances = defaultdict(list)
    for target in targets:
        if start in target.ball.costs:
            target.offer(offset + target.ball.costs[start], [start])
        if offset + target.ball.radius < target.cost:
            for node, rest in target.ball.open.items():
                if offset + rest < target.cost:
                    entrances[node].append((target, rest))
    if not entrances:
        return
    horizon = 0.0
    with projection.dijkstra(start, entrances) as rows:
        for weight, nodes in rows:
            cost = offset + round(weight * TICKS)
            for target, rest in entrances.get(nodes[-1], ()):
                target.offer(cost + rest, nodes)
            if cost >= horizon or nodes[-1] in entrances:
                # A path that enters a ball still has at least the ball's radius to go.
                horizon = max(target.cost - target.ball.radius for target in targets)
            if cost >= horizon:
                break
