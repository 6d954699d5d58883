"""A matrix of scores as a clustered heat map."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import numpy as np

from lexpath import limits
from lexpath.errors import InputError
from lexpath.queries.tasks.batches import Matrix
from lexpath.runtime.types import Floats
from lexpath.tables.writer import whole_output

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FORMATS = ("png", "svg", "pdf")
_MOST_LABELS = 150
_MOST_WITH_FIGURES = 20


def check_heatmap(target: Path, rows: int, columns: int) -> None:
    if target.suffix.lower()[1:] not in _FORMATS:
        raise InputError(f"A heat map's name must end in one of: {', '.join(_FORMATS)}.")
    if not rows or not columns:
        raise InputError("A heat map needs at least one word in each list.")
    limits.HEATMAP_SIDE.check(max(rows, columns))


def save_heatmap(matrix: Matrix, target: Path) -> None:
    """Draw it with the rows and columns that score alike side by side."""
    from matplotlib import colormaps, rc_context
    from matplotlib.figure import Figure

    scores = matrix.scores
    check_heatmap(target, *scores.shape)
    height, width = (_inches(count, max(scores.shape)) for count in scores.shape)
    figure = Figure((width + 1.3, height + 0.8))
    grid = figure.add_gridspec(
        2, 3, width_ratios=(0.8, width, 0.5), height_ratios=(0.8, height),
        left=0, right=1, bottom=0, top=1, wspace=0, hspace=0,
    )  # fmt: skip
    known = np.nan_to_num(scores)
    down = _cluster(known, figure.add_subplot(grid[1, 0]), "left")
    across = _cluster(known.T, figure.add_subplot(grid[0, 1]), "top")
    ordered = scores[np.ix_(down, across)]

    axes = figure.add_subplot(grid[1, 1])
    colours = colormaps["Blues"].with_extremes(bad="#f3d9b1")
    image = axes.imshow(ordered, colours, vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    _label(axes, ordered, [matrix.rows[at] for at in down], [matrix.columns[at] for at in across])
    corner = figure.add_subplot(grid[0, 2])
    corner.set_axis_off()
    key = corner.inset_axes((0.3, 0.55, 1.8, 0.15))
    figure.colorbar(image, key, orientation="horizontal", ticks=[0, 0.5, 1])
    key.set_title(matrix.measure, fontsize=9, parse_math=False)
    key.tick_params(labelsize=8)
    with (
        whole_output(target) as draft,
        warnings.catch_warnings(),
        rc_context({"svg.fonttype": "none"}),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(draft, format=target.suffix.lower()[1:], dpi=150, bbox_inches="tight")


def _inches(count: int, longest: int) -> float:
    cell = 0.42 if longest <= _MOST_WITH_FIGURES else 0.16
    return cell * count if count <= _MOST_LABELS else 12.0


def _cluster(vectors: Floats, axes: Axes, side: Literal["left", "top"]) -> list[int]:
    """Draw the tree of the rows by average linkage, and give their order in it."""
    from matplotlib.collections import LineCollection
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import pdist

    axes.set_axis_off()
    if len(vectors) < 2:
        return [0]
    tree = linkage(pdist(vectors), "average", optimal_ordering=len(vectors) <= _MOST_LABELS)
    order = leaves_list(tree)
    # SciPy's own drawing recurses, and fails on the deep trees that many equal rows give.
    tops = [(float(place), 0.0) for place in np.argsort(order)]
    forks = []
    for one, other, level, _ in tree:
        a, b = tops[int(one)], tops[int(other)]
        forks.append([a, (a[0], level), (b[0], level), b])
        tops.append(((a[0] + b[0]) / 2, level))
    lines = np.array(forks)[..., :: 1 if side == "top" else -1]
    axes.add_collection(LineCollection(list(lines), colors="#555555", linewidths=0.8))
    span, reach = (-0.5, len(order) - 0.5), (0, 1.05 * tops[-1][1] or 1)
    if side == "top":
        axes.set(xlim=span, ylim=reach)
    else:
        axes.set(xlim=reach[::-1], ylim=span[::-1])
    return [int(row) for row in order]


def _label(axes: Axes, scores: Floats, rows: list[str], columns: list[str]) -> None:
    axes.yaxis.tick_right()
    for axis, names, turn in ((axes.yaxis, rows, 0), (axes.xaxis, columns, 90)):
        labels = [_short(name) for name in names] if len(names) <= _MOST_LABELS else []
        axis.set_ticks(range(len(labels)), labels, rotation=turn, fontsize=9, parse_math=False)
    if max(scores.shape) <= _MOST_WITH_FIGURES:
        for (row, column), score in np.ndenumerate(scores):
            figure = "?" if np.isnan(score) else f"{score:.2f}"
            colour = "white" if score > 0.6 else "black"
            axes.text(column, row, figure, ha="center", va="center", fontsize=8, color=colour)


def _short(name: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in name)
    return shown if len(shown) <= 40 else f"{shown[:39]}…"
