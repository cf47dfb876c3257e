"""What a model says at every point of the present frame. Set the limits first, as `points` does."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp
from matplotlib.axes import Axes
from matplotlib.path import Path
from numpy.typing import ArrayLike

from nnlib.activations import likeliest
from nnlib.arrays import Array, classes, column, numbers
from nnlib.datasets import Limits
from nnlib.plots.picture import Pictures, signed, tint
from nnlib.plots.shapes import Shape

Model = Callable[[Array], ArrayLike]
N = 56  # samples along each side, whatever the data's range
ROWS, COLUMNS = np.indices((N, N), float)
NO_MASK = np.array(False)


def grid(limits: Limits, n: int = N) -> Array:
    """(n², 2) points that cover a frame, row by row from the bottom."""
    points = np.empty((n, n, 2))
    points[..., 0], points[..., 1] = np.linspace(*limits[0], n), np.linspace(*limits[1], n)[:, None]
    return points.reshape(-1, 2)


def _cover(ax: Axes) -> tuple[Array, Array, Array]:
    """A grid that runs a little past the frame, with its first point and its spacing."""
    first, last = ax.viewLim.padded(0.01 * ax.viewLim.width, 0.01 * ax.viewLim.height).get_points()
    return grid(((first[0], last[0]), (first[1], last[1]))), first, (last - first) / (N - 1)


def _tracer(heights: Array) -> Any:
    """Finds contours, in columns and rows of the grid. `contour_generator` would double the cost."""
    return SerialContourGenerator(
        COLUMNS, ROWS, heights, NO_MASK, corner_mask=False, quad_as_tri=False, z_interp=ZInterp.Linear,
        line_type=LineType.ChunkCombinedNan, fill_type=FillType.ChunkCombinedCode,
    )  # fmt: skip


def regions(ax: Axes, predict: Model, boundary: bool = True) -> None:
    """Fill each part of the plane with the colour of the class that `predict(X)` gives there."""

    def ask(X: Array) -> Array:
        labels = column("the result of predict", predict(X), len(X))
        return classes("the result of predict", labels, max(2, int(labels.max()) + 1))

    X, first, spacing = _cover(ax)
    labels = ask(X).reshape(N, N)
    # Paint each class over those before it, so that no gap can open between two regions.
    for k in np.flatnonzero(np.bincount(labels.ravel())):
        inside = labels >= k
        (corners,), (codes,) = _tracer(inside * 1.0).filled(0.5, 2)
        # Each corner lies halfway between two samples that disagree. Halving that gap four times gives
        # the edge of a grid 16 times as fine, for a few hundred more questions.
        a, b = np.floor(corners), np.ceil(corners)
        a_inside = inside[a[:, 1].astype(int), a[:, 0].astype(int)]
        for _ in range(0 if inside.all() else 4):
            like_a = ((ask(first + corners * spacing) >= k) == a_inside)[:, None]
            a, b = np.where(like_a, corners, a), np.where(like_a, b, corners)
            corners = (a + b) / 2
        Shape(ax, Path(first + corners * spacing, codes), 0, tint(k, 0.2), width=1.5 if boundary else 0)


def field(ax: Axes, model: Model, boundary: bool = True, between: tuple[float, float] = (0, 1)) -> None:
    """Shade the plane by `model(X)`: white where it is unsure, and a class's colour where it is sure.

    The model gives (m, k) probabilities, or (m,) numbers that run from orange to blue `between` two values.
    """
    X, first, spacing = _cover(ax)
    P = numbers("the model's result", model(X))
    if P.ndim == 2 and P.shape[1] > 1:
        best, P = likeliest(P).reshape(N, N), P.T.reshape(-1, N, N).copy()
        top = P.max(axis=0)
        second = np.where(np.arange(len(P))[:, None, None] == best, 0, P).max(axis=0)
        colours = tint(best, 0.45 * np.clip(top - second, 0, 1))
        leads = [p - np.where(best == k, second, top) for k, p in enumerate(P)]
    else:
        lead = 2 * (column("the model's result", P, N * N).reshape(N, N) - between[0]) / np.ptp(between) - 1
        colours, leads = signed(lead, 0.45), [lead]
    (left, bottom), (right, top) = first - spacing / 2, X[-1] + spacing / 2
    ax.add_artist(Pictures(colours[None], [(left, right, bottom, top)]))
    for lead in leads if boundary else []:
        if (edge := _tracer(lead).lines(-1e-12)[0][0]) is not None:  # 0 is class 1
            Shape(ax, Path(first + edge * spacing), 1, width=1.3)
