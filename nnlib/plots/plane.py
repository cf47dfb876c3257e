"""Points, lines and arrows in the plane of two inputs."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from nnlib.arrays import classes, column, examples
from nnlib.datasets import Dataset
from nnlib.plots.picture import signed
from nnlib.plots.shapes import Shape
from nnlib.plots.style import INK, MUTED, colour, marker, plain


def frame(ax: Axes, data: Dataset) -> None:
    """Limits and axis names for this data, with equal scales where its frame is square."""
    X = examples(data.X, 2)
    if data.limits:
        (left, right), (bottom, top) = data.limits
        if right - left == top - bottom:
            ax.set_aspect("equal")
    else:
        margin = np.where(np.ptp(X, axis=0) > 0, 0.08 * np.ptp(X, axis=0), 1)
        (left, bottom), (right, top) = X.min(axis=0) - margin, X.max(axis=0) + margin
    if np.all((X == 0) | (X == 1)):  # a logic gate
        ax.set_xticks([0, 1])
        ax.set_yticks([0, 1])
    ax.set_xlim(left, right)
    ax.set_ylim(bottom, top)
    ax.set_xlabel(plain(data.features[0]))
    ax.set_ylabel(plain(data.features[1]))


def marker_width(m: int) -> float:
    """In points: the more examples there are, the smaller each is drawn."""
    return float(np.clip(16 / m**0.2, 3, 11))


def points(
    ax: Axes,
    data: Dataset | ArrayLike,
    y: ArrayLike | None = None,
    size: ArrayLike | None = None,
    hollow: bool = False,
    legend: Any = "lower left",
) -> None:
    """Draw a Dataset (and its `frame`), or X and y, with a colour and a shape for each class.

    `size` is a width in points, for all or for each. `legend` is where the classes' names go, if anywhere.
    """
    names: tuple[str, ...] = ()
    if isinstance(data, Dataset):
        frame(ax, data)
        X, y, names = data.X, data.y, data.classes
    else:
        X = examples(data, 2)
    y = np.zeros(len(X)) if y is None else column("y", y, len(X))
    width = np.asarray(marker_width(len(X)) if size is None else size, dtype=float)
    if isinstance(data, Dataset) and not names:  # y is a quantity
        edge = INK if hollow else MUTED
        shades = signed(y / max(1, np.abs(y).max()))
        ax.scatter(X[:, 0], X[:, 1], width**2, shades, edgecolors=edge, linewidths=1.2 if hollow else 0.4)
        return

    y = classes("y", y, max(len(names), int(y.max()) + 1, 2))
    keys = []
    for k in range(len(names)) if y.max() < len(names) else np.unique(y).tolist():
        face, edge = ("white", colour(k)) if hollow else (colour(k), "white")
        rim, mine = 1.3 if hollow else 0.7, X[y == k]
        if width.ndim:
            area = width[y == k] ** 2
            ax.scatter(mine[:, 0], mine[:, 1], area, face, marker=marker(k), ec=edge, lw=rim, zorder=3)
        else:  # one size for all is several times quicker
            Shape(ax, Path(mine), 3, face, edge, rim, marker(k), float(width))
        keys.append(_key(marker(k), face, edge, rim, 7 if width.ndim else float(width)))
    ax.update_datalim(X)
    ax.autoscale_view()
    if legend and y.max() < len(names) and names[0] != "class 0":  # numbers alone would say nothing
        ax.legend(handles=keys, labels=[plain(name) for name in names], loc=legend)


@lru_cache(maxsize=64)
def _key(shape: str, face: str, edge: str, rim: float, size: float) -> Line2D:
    return Line2D([], [], ls="none", marker=shape, mfc=face, mec=edge, mew=rim, ms=size)


def line(ax: Axes, w: ArrayLike, b: float, **style: Any) -> None:
    """The line w·x + b = 0 across the present frame. There is none where w is (0, 0)."""
    w = column("w", w, 2)
    if length := np.hypot(*w):
        normal, corners = w / length, ax.viewLim.get_points()
        centre, reach = corners.mean(axis=0), np.hypot(*np.ptp(corners, axis=0))
        foot = centre - (normal @ centre + b / length) * normal
        ends = foot + np.outer([-reach, reach], [-normal[1], normal[0]])
        ax.add_artist(Line2D(ends[:, 0], ends[:, 1], **{"color": INK, **style}))


def arrow(ax: Axes, start: ArrayLike, end: ArrayLike, color: str = INK, **style: Any) -> None:
    """An arrow between two points, or nothing if they are the same."""
    tail, head = tuple(column("start", start, 2)), tuple(column("end", end, 2))
    if tail != head:
        look = {"arrowstyle": "-|>", "mutation_scale": 14, "shrinkA": 0, "shrinkB": 0, "lw": 1.8, "zorder": 4}
        ax.add_artist(FancyArrowPatch(tail, head, color=color, **{**look, **style}))


def ring(ax: Axes, where: ArrayLike, color: str = INK, size: float = 16) -> None:
    """Circle one point, or each of several."""
    Shape(ax, Path(np.reshape(where, (-1, 2))), 4, None, color, 1.6, "o", size)
