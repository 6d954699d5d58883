"""Short damped walks from weighted sets of nodes, and the overlap of sparse rows."""

from math import sqrt

from lexpath.runtime.compiler import Kernel
from lexpath.runtime.types import Array


@Kernel
def walk(
    starts: Array, targets: Array, chances: Array, rarity: Array, least: float, steps: int,
    seed_starts: Array, seeds: Array, seed_masses: Array,
    places: Array, masses: Array, ends: Array, nodes: Array, values: Array,
) -> None:  # fmt: skip
    """For each set of seeds, a unit row: the root of the mass that visits a node, times its rarity.

    A node's edges are `starts[node]` up to `starts[node + 1]`, the likeliest first, so a walk stops
    reading them once it would carry less than `least`. That bounds the size of a row.

    Row i is written to `nodes` and `values`, from `ends[i]` up to `ends[i + 1]`. `places` has a
    zero for each node, and is left so. `masses` has two rows, for one step and the next.
    """
    for row in range(len(seed_starts) - 1):
        first, count = ends[row], 0
        for seed in range(seed_starts[row], seed_starts[row + 1]):
            nodes[first + count], values[first + count] = seeds[seed], seed_masses[seed]
            masses[0, count], masses[1, count] = seed_masses[seed], 0.0
            count += 1
            places[seeds[seed]] = count
        for step in range(steps):
            now, after = step & 1, 1 - (step & 1)
            for place in range(count):
                mass, masses[now, place] = masses[now, place], 0.0
                if mass < least:
                    continue
                node = nodes[first + place]
                for edge in range(starts[node], starts[node + 1]):
                    moved, target = mass * chances[edge], targets[edge]
                    if moved < least:
                        break
                    if places[target] == 0:
                        nodes[first + count], values[first + count] = target, 0.0
                        masses[0, count] = masses[1, count] = 0.0
                        count += 1
                        places[target] = count
                    masses[after, places[target] - 1] += moved
                    values[first + places[target] - 1] += moved
        squares = 1e-30
        for at in range(first, first + count):
            places[nodes[at]] = 0
            values[at] = sqrt(values[at]) * rarity[nodes[at]]
            squares += values[at] * values[at]
        for at in range(first, first + count):
            values[at] /= sqrt(squares)
        ends[row + 1] = first + count


@Kernel
def overlaps(
    ends: Array, nodes: Array, values: Array, left: Array, right: Array,
    link_starts: Array, links: Array, marks: Array, products: Array,
) -> None:  # fmt: skip
    """The product of rows left[i] and right[i]: node for node, and then across each of `links`.

    `marks` has a zero for each node, and is left so.
    """
    for pair in range(len(left)):
        for at in range(ends[left[pair]], ends[left[pair] + 1]):
            marks[nodes[at]] = at + 1
        direct = across = 0.0
        for at in range(ends[right[pair]], ends[right[pair] + 1]):
            node = nodes[at]
            if marks[node]:
                direct += values[at] * values[marks[node] - 1]
            if len(links):
                for link in range(link_starts[node], link_starts[node + 1]):
                    if marks[links[link]]:
                        across += values[at] * values[marks[links[link]] - 1]
        products[pair, 0], products[pair, 1] = direct, across
        for at in range(ends[left[pair]], ends[left[pair] + 1]):
            marks[nodes[at]] = 0
