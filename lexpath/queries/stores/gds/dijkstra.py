"""From one term to others by GDS Dijkstra, which need only reach the ball around each of them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from lexpath.graph.weights import TICKS
from lexpath.graphdb.connection import Refused
from lexpath.queries.stores.gds.ball import Ball
from lexpath.queries.stores.gds.edges import GATES
from lexpath.queries.stores.gds.projection import Projection

FIRST_ROWS = 250


@dataclass
class Target:
    """The ball around a term, and the cheapest way to the term so far."""

    ball: Ball
    cost: int  # at first, the cost to beat
    nodes: list[int] = field(default_factory=list)  # from a start of the source into the ball

    @property
    def horizon(self) -> float:
        """How far a search must go. A path that enters the ball still has its radius to cover."""
        return self.cost - self.ball.radius

    def offer(self, cost: int, nodes: list[int]) -> bool:
        if is_better := cost < self.cost:
            self.cost, self.nodes = cost, [node for node in nodes if node < GATES]
        return is_better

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
    for target in targets:
        if start in target.ball.costs:
            target.offer(offset + target.ball.costs[start], [start])
    # Rows cost more than searching does. After many, start again with the nodes that still count.
    reached, most_rows = offset, FIRST_ROWS
    while targets := [target for target in targets if reached < target.horizon]:
        rims = {
            node
            for target in targets
            for node, rest in target.ball.open.items()
            if reached + rest < target.cost
        }
        horizon, fresh = max(target.horizon for target in targets), 0
        with projection.dijkstra(start, rims) as rows:
            for weight, nodes in rows:
                cost = offset + round(weight * TICKS)
                if nodes[-1] in rims and _enter(targets, cost, nodes):
                    horizon = max(target.horizon for target in targets)
                if cost >= horizon:
                    return
                if (fresh := fresh + (cost > reached)) == most_rows:
                    reached, most_rows = cost, 2 * most_rows
                    break
            else:
                return


def _enter(targets: Sequence[Target], cost: int, nodes: list[int]) -> bool:
    """Offer a path to each ball that it ends on. Returns whether any took it."""
    end = nodes[-1]
    return sum(t.offer(cost + t.ball.open[end], nodes) for t in targets if end in t.ball.open) > 0
