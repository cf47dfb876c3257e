"""What a network says over two of a table's columns, while the others are held still."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from nnlib import plots
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.jupyter.remarks import remark
from nnlib.network import Network
from nnlib.plots.style import MUTED, plain
from nnlib.prepare.pipeline import Grid, Prepared

MOST_POINTS = 400
MOST_NAMES = 10  # in the legend, or along an axis
CORNERS = {"upper left": (0, 1), "upper right": (1, 1), "lower right": (1, 0), "lower left": (0, 0)}


def draw_regions(ax: Axes, data: Prepared, network: Network, across: str, up: str) -> None:
    """The regions and the test rows, in the file's own units. The held values appear under the lab."""
    if across == up:
        one = data.examples.inputs.shape[1] == 1
        notice(
            ax, "A map needs two inputs,\nand this table has one." if one else "Choose two different columns."
        )
        return
    grid, shown, X, corner = plane(data, across, up)
    for set_ticks, axis in ((ax.set_xticks, grid.xs), (ax.set_yticks, grid.ys)):
        if axis.dtype == object:
            places = range(0, len(axis), 1 + (len(axis) - 1) // MOST_NAMES)
            names = [plain(short(axis[i], 16)) for i in places]
            slant = axis is grid.xs and len(names) * max(map(len, names)) > 42
            look: dict[str, Any] = {"rotation": 30, "ha": "right"} if slant else {}
            set_ticks(places, names, **look)
    plots.points(ax, shown, size=5.5, legend=corner if len(shown.classes) <= MOST_NAMES else None)
    ax.set_aspect("auto")
    rows = "test rows" if len(shown.y) == len(data.test.y) else f"{len(shown.y)} of the test rows"
    if data.classes:
        plots.regions(ax, lambda points: network.predict(grid.at(points)))
        plots.ring(ax, shown.X[network.predict(X) != shown.y], plots.RED, size=10)
        ax.set_title(f"{rows}, with mistakes ringed")
    else:
        plots.field(ax, lambda points: network.predict(grid.at(points)), boundary=False, between=(-2, 2))
        ax.set_title(f"{rows}: orange is low, blue is high")
    if grid.held:
        remark(f"The map is a slice. {short(grid.caption, 1200)}")


@lru_cache(maxsize=2)
def plane(data: Prepared, across: str, up: str) -> tuple[Grid, Dataset, Array, str]:
    """What training does not change: the grid, the points to draw, their X, and the emptiest corner."""
    grid, rng = data.grid(across, up, size=2), np.random.default_rng(0)
    which = rng.permutation(len(data.test.y))[:MOST_POINTS]
    test = data.test_rows.rows(which)
    rows = data.fill(test.inputs)
    points = np.column_stack([places(rows[across], grid.xs, rng), places(rows[up], grid.ys, rng)])
    limits = span(grid.xs), span(grid.ys)
    shares = (points - np.min(limits, axis=1)) / np.ptp(limits, axis=1)
    legend = 0.45, 0.1 + 0.1 * len(data.test.classes)  # roughly, as shares of the frame
    depths = {name: np.maximum(0, 1 - abs(shares - at) / legend) for name, at in CORNERS.items()}
    corner = min(depths, key=lambda name: depths[name].prod(axis=1).sum())
    classes = tuple(short(name, 20) for name in data.test.classes)
    y = test.y if classes else np.clip(data.test.y[which] / 2, -1, 1)  # full colour at two spreads
    shown = Dataset(points, y, (short(across, 36), short(up, 30)), classes, limits)
    return grid, shown, data.test.X[which], corner


def places(column: pd.Series, axis: Array, rng: np.random.Generator) -> Array:
    """Where values lie along an axis. Categories are shaken a little, or their points would be one."""
    if axis.dtype != object:
        return column.to_numpy(dtype=float)
    found = pd.Index(axis).get_indexer(column)
    return np.where(found < 0, -9, found) + rng.uniform(-0.3, 0.3, len(column))  # unseen: out of the frame


def span(axis: Array) -> tuple[float, float]:
    return (-0.5, len(axis) - 0.5) if axis.dtype == object else (axis[0], axis[-1])


def telling_first(data: Prepared) -> list[str]:
    """The inputs, led by the numbers whose means differ most between classes, or high and low labels."""
    rows, y = data.train_rows.inputs, data.train.y if data.classes else data.train.y > 0
    numbers = [name for name in rows if name not in data.one_hot.categories]
    scaled = pd.DataFrame(data.train.X, columns=data.train.features)[numbers]
    between = np.bincount(y) @ scaled.groupby(y).mean().to_numpy() ** 2
    return [*(numbers[j] for j in np.argsort(-between, kind="stable")), *data.one_hot.categories]


def short(words: str, most: int) -> str:
    return words if len(words) <= most else words[: most - 1] + "…"


def notice(ax: Axes, words: str) -> None:
    ax.set_axis_off()
    ax.text(0.5, 0.5, words, ha="center", va="center", color=MUTED, transform=ax.transAxes)
