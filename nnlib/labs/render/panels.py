"""How a lab's figure is divided, and where each part of it lies under the pointer."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

import nnlib.plots.style  # noqa: F401  (labs share the course's look)
from nnlib.arrays import Array

DPI = 100


class Panels:
    """Named Axes side by side, `Panels("plane", "loss")`, or in rows, `Panels(["a", "b"], ["a", "c"])`.

    The lab receives them in this order. `size` is in inches; `widths` and `heights` are ratios.
    """

    placed_by_hand = False  # true of a subclass whose `figure` decides where the Axes go

    def __init__(
        self,
        *names: str | Sequence[str],
        size: tuple[float, float] | None = None,
        widths: Sequence[float] | None = None,
        heights: Sequence[float] | None = None,
    ) -> None:
        rows: Any = [names or ["ax"]] if all(isinstance(name, str) for name in names) else names
        self.rows: list[list[Any]] = [list(row) for row in rows]
        self.names: list[str] = list(dict.fromkeys(name for row in self.rows for name in row))
        usual = {1: (5.0, 4.2), 2: (8.2, 3.7)}.get(len(self.rows[0]), (8.4, 3.1))
        self.size = size or (usual if len(self.rows) == 1 else (usual[0], 4.8))
        self.pixels = round(self.size[0] * DPI), round(self.size[1] * DPI)
        self.widths, self.heights = widths, heights

    def figure(self, kind: type[Axes] = Axes) -> tuple[Figure, list[Any]]:
        """A new figure that pyplot knows nothing of, and its Axes."""
        figure = Figure(self.size, DPI, facecolor="white")
        axes = figure.subplot_mosaic(
            self.rows, width_ratios=self.widths, height_ratios=self.heights, subplot_kw={"axes_class": kind}
        )
        return figure, [axes[name] for name in self.names]


class Place:
    """One panel as it was last drawn. Pixels count from the lower left of the figure, at normal density."""

    def __init__(self, ax: Axes) -> None:
        self.transform: Any = ax.transData.frozen()
        self.box = ax.bbox.frozen()
        self.density = ax.figure.dpi / DPI

    def holds(self, pixel: Array) -> bool:
        return self.box.padded(6 * self.density).contains(*pixel * self.density)

    def to_data(self, pixel: Array) -> Array:
        """The data coordinates of a pixel, or of the nearest one inside the panel."""
        return self.transform.inverted().transform(np.clip(pixel * self.density, self.box.min, self.box.max))

    def to_pixels(self, points: ArrayLike) -> Array:
        return self.transform.transform(points) / self.density
