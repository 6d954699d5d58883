"""Paths as a graph, like Siblini and Kosseim's Figure 2: one word at the top, the other below."""

from collections.abc import Collection, Iterable, Sequence
from itertools import permutations
from statistics import fmean

from lexpath.drawing.canvas import Canvas, Point, spread
from lexpath.drawing.layers import DrawnPath, Edge, Slot, arrows_of, layered
from lexpath.drawing.nodes import Shape
from lexpath.drawing.text import clipped, width_of
from lexpath.results import Node, Relatedness, Route

_LANE, _WIDEST_LANE, _MOST_LANES = 215, 440, 4
_LABEL, _LABEL_LINE, _GUTTER = 12, 15, 16


def room_for_paths(result: Relatedness) -> int:
    return 280 * min(len(_routes(result)), _MOST_LANES)


def draw_paths(canvas: Canvas, result: Relatedness) -> None:
    """As many side by side as fit, and the rest in further graphs."""
    routes = _routes(result)
    lanes = min(max(int(canvas.room // _LANE), 1), _MOST_LANES)
    if result.ancestor and result.path:
        _draw_ancestry(canvas, result, result.ancestor, lanes)
        return
    if result.ancestor:
        canvas.section("Common ancestor")
        shape = Shape(result.ancestor, min(canvas.room, _WIDEST_LANE), chief=True)
        shape.draw(canvas, canvas.width / 2, canvas.y)
        canvas.y += shape.height
    if not routes:
        return
    downward = [_starts_at_a(result, route) for _, route in routes]
    paths = [
        DrawnPath(n, arrows_of(route.path, downward[n])) for n, (_, route) in enumerate(routes)
    ]
    styles = ["accent", *("second" * (route == result.reverse) for _, route in routes[1:])]
    for first in range(0, len(routes), lanes):
        heading = "Further paths" if first else "Paths" if routes[1:] else "Path"
        canvas.section(heading if result.path_counts else f"{heading}, with no part in the score")
        if routes[1:]:
            _draw_key(canvas, list(enumerate(routes))[first : first + lanes], styles)
        some = paths[first : first + lanes]
        ends = {path.nodes[at] for path in some for at in (0, -1)}
        PathDiagram(canvas, some, styles, ends).draw()


def _routes(result: Relatedness) -> list[tuple[str, Route]]:
    """Each path once, with its name: the cheapest, the other direction, then the rest."""
    if not result.path:
        return []
    cheapest = Route(sum(step.cost for step in result.path), result.path)
    named = [("Cheapest", cheapest)]
    if result.reverse and result.reverse.path:
        named.append(("Other direction", result.reverse))
    drawn = [route.path for _, route in named]
    numbered = enumerate(result.paths, 1)
    return named + [(f"Path {n}", route) for n, route in numbered if route.path not in drawn]


def _starts_at_a(result: Relatedness, route: Route) -> bool:
    """A path may use other base forms than the cheapest does, so either end can tell."""
    a, b = result.used or (result.path[0].source.id, result.path[-1].target.id)
    return route.path[0].source.id == a or route.path[-1].target.id == b


def _draw_ancestry(canvas: Canvas, result: Relatedness, ancestor: Node, lanes: int) -> None:
    """The ancestor at the top, and each word's line of descent below it."""
    path = result.path
    climb = next((n for n, step in enumerate(path) if step.source == ancestor), 0)
    paths = [DrawnPath(0, arrows_of(path, True))]
    if lanes > 1 and climb:
        paths = [
            DrawnPath(0, arrows_of(path[:climb], False)),
            DrawnPath(1, arrows_of(path[climb:], True)),
        ]
    canvas.section("Common ancestor", ancestor.label)
    PathDiagram(canvas, paths, ["accent"] * 2, {path[0].source, ancestor, path[-1].target}).draw()


def _draw_key(
    canvas: Canvas, routes: Sequence[tuple[int, tuple[str, Route]]], styles: Sequence[str]
) -> None:
    texts = [
        f"{name}: {route.path[0].source.label} → {route.path[-1].target.label}, {route.cost:.2f}"
        for _, (name, route) in routes
    ]
    texts = [clipped(text, canvas.room - 48, 12.5) for text in texts]
    widths = [width_of(text, 12.5) + 48 for text in texts]
    corners = canvas.flow(widths, 26)
    for (x, y), width, text, (number, _) in zip(corners, widths, texts, routes, strict=True):
        with canvas.group(key=str(number)):
            canvas.box(x, y, width, 26, "wash", 6)
            canvas.curve([(x + 11, y + 13), (x + 29, y + 13)], styles[number], 2.5, across=True)
            canvas.text(x + 38, y + 13, text, 12.5)
    canvas.y += 18


class PathDiagram:
    """Each path has a lane, and a place lies amid the lanes of its paths."""

    def __init__(
        self,
        canvas: Canvas,
        paths: Sequence[DrawnPath],
        styles: Sequence[str],
        chiefs: Collection[Node],
    ) -> None:
        self._canvas, self._styles = canvas, styles
        self._layers, self._edges = layered(paths)
        self._shapes: dict[Slot, Shape] = {}
        self._x: dict[Slot, float] = {}
        lane = min(canvas.room / len(paths), _WIDEST_LANE)
        order = min(permutations(path.number for path in paths), key=self._detours)
        start = (canvas.width - lane * (len(order) - 1)) / 2
        for layer in self._layers:
            room = min(
                canvas.room / len(layer) - _GUTTER * (len(layer) > 1), max(lane, 340) - _GUTTER
            )
            for place in layer:
                if place.node:
                    self._shapes[place] = Shape(place.node, room, chief=place.node in chiefs)
            wanted = [start + lane * fmean(map(order.index, place.paths)) for place in layer]
            sizes = [_GUTTER + (self._shapes[p].width if p.node else 0) for p in layer]
            bounds = canvas.left - _GUTTER / 2, canvas.right + _GUTTER / 2
            self._x.update(zip(layer, spread(wanted, sizes, *bounds), strict=True))

        self._bands: list[tuple[float, float]] = []  # each layer's top and bottom
        for layer in self._layers:
            height = max(self._shapes[place].height for place in layer if place.node)
            self._bands.append((canvas.y, canvas.y + height))
            canvas.y += height + self._gap(layer)

    def draw(self) -> None:
        for edge in sorted(self._edges, key=lambda edge: -edge.paths[0]):
            self._draw_edge(edge)
        for number in range(len(self._layers) - 1):
            self._draw_labels(number)
        for place, shape in self._shapes.items():
            top = self._span(place)[0]
            shape.draw(self._canvas, self._x[place], top, paths=_listed(place.paths))

    def _detours(self, order: Sequence[int]) -> int:
        """How far apart this order of lanes puts the paths that meet."""
        lanes = ([order.index(n) for n in place.paths] for row in self._layers for place in row)
        return sum(max(used) - min(used) + 1 - len(used) for used in lanes)

    def _gap(self, layer: Sequence[Slot]) -> float:
        edges = [e for e in self._edges if e.places[0].layer <= layer[0].layer < e.places[-1].layer]
        if not edges:
            return 0
        slants = (e.places[layer[0].layer - e.places[0].layer :] for e in edges)
        slant = max(abs(self._x[places[0]] - self._x[places[1]]) for places in slants)
        return 29 + _LABEL_LINE * max(len(_labels(edge)) for edge in edges) + min(slant / 9, 26)

    def _span(self, place: Slot) -> tuple[float, float]:
        top, bottom = self._bands[place.layer]
        spare = (bottom - top - self._shapes[place].height) / 2 if place.node else 0
        return top + spare, bottom - spare

    def _port(self, place: Slot, other: Slot) -> float:
        """Edges meet a node side by side, so that each arrowhead can be told from the rest."""
        if not place.node:
            return self._x[place]
        ends = (
            e.places[:2] if other.layer > place.layer else e.places[:-3:-1] for e in self._edges
        )
        others = sorted((far for near, far in ends if near is place), key=self._x.__getitem__)
        step = min(self._shapes[place].width / (len(others) + 2), 30)
        return self._x[place] + step * (others.index(other) - (len(others) - 1) / 2)

    def _points(self, edge: Edge) -> list[Point]:
        """Down to the layer's edge first, so that no curve cuts a taller neighbour."""
        upper, *passing, lower = edge.places
        start, end = self._port(upper, edge.places[1]), self._port(lower, edge.places[-2])
        return [
            (start, self._span(upper)[1] + 2),
            (start, self._bands[upper.layer][1] + 6),
            *((self._x[place], y) for place in passing for y in self._bands[place.layer]),
            (end, self._bands[lower.layer][0] - 6),
            (end, self._span(lower)[0] - 2),
        ]

    def _draw_edge(self, edge: Edge) -> None:
        points = self._points(edge)
        with self._canvas.group(paths=_listed(edge.paths)):
            self._canvas.curve(points, *self._pen(edge.paths))
        for downward in (True, False):
            arrows = edge.arrows.items()
            if numbers := [n for arrow, ns in arrows if arrow.downward == downward for n in ns]:
                tip, heading = (points[-1], (0, 1)) if downward else (points[0], (0, -1))
                with self._canvas.group(paths=_listed(numbers)):
                    self._canvas.arrowhead(tip, heading, *self._pen(numbers))

    def _draw_labels(self, layer: int) -> None:
        canvas = self._canvas
        edges = [edge for edge in self._edges if edge.places[0].layer == layer]
        wanted = [fmean(x for x, _ in self._points(edge)[1:3]) for edge in edges]
        widths = [max(width_of(text, _LABEL) for text in _labels(edge)) + 12 for edge in edges]
        middle = (self._bands[layer][1] + self._bands[layer + 1][0]) / 2
        centres = spread(wanted, widths, 0, canvas.width)
        for edge, x, width in zip(edges, centres, widths, strict=True):
            labels = _labels(edge)
            top = middle - len(labels) * _LABEL_LINE / 2
            canvas.box(x - width / 2 + 2, top, width - 4, len(labels) * _LABEL_LINE, "paper", 4)
            for line, (text, numbers) in enumerate(labels.items()):
                style = f"middle {self._pen(numbers)[0] or 'muted'}"
                with canvas.group(paths=_listed(numbers)):
                    canvas.text(x, top + (line + 0.5) * _LABEL_LINE, text, _LABEL, style)

    def _pen(self, numbers: Sequence[int]) -> tuple[str, float]:
        style = self._styles[min(numbers)]
        return style, 2.2 if style else 1.3


def _labels(edge: Edge) -> dict[str, list[int]]:
    labels: dict[str, list[int]] = {}
    for (step, _), numbers in edge.arrows.items():
        labels.setdefault(f"{step.relation.replace('_', ' ')} {step.cost:.2f}", []).extend(numbers)
    return labels


def _listed(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
