"""A network as a diagram: a column of units for each layer, joined by its weights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.transforms import ScaledTranslation

from nnlib.arrays import Array
from nnlib.network import Network
from nnlib.plots.picture import tint
from nnlib.plots.style import GREY, INK, number, plain

CARD = {"fc": "white", "ec": GREY, "lw": 0.8, "pad": 2.2}  # with no rim, a wire beside it reads as a minus


def unit_positions(sizes: Sequence[int]) -> list[Array]:
    """Where each layer's units go, as (units, 2), in a frame that runs from 0 to 1 both ways."""
    gap = min(0.42, 1 / max(sizes))
    columns = np.linspace(0.1, 0.9, len(sizes))
    return [
        np.column_stack([np.full(n, x), 0.5 + gap * ((n - 1) / 2 - np.arange(n))])
        for x, n in zip(columns, sizes, strict=True)
    ]


def edges(places: Sequence[Array]) -> LineCollection:
    """A line from each place in a layer to each in the next, in the order of the weights."""
    ends = [
        np.stack(np.broadcast_arrays(left[:, None], right[None]), axis=2).reshape(-1, 2, 2)
        for left, right in pairwise(places)
    ]
    return LineCollection(list(np.concatenate(ends)), zorder=1)


def weigh(lines: Any, w: Array, thickness: float = 1) -> LineCollection:
    """Make each line blue if its weight is positive, orange if negative, and thicker the larger it is."""
    size = np.tanh(np.abs(w) / 2)
    lines.set_color(tint((w >= 0).astype(int), 0.2 + 0.8 * size))
    lines.set_linewidth(thickness * (0.5 + 3.5 * size))
    return lines


def network(
    ax: Axes,
    model: Network,
    labels: Sequence[Sequence[str]] = (),
    weights: bool | Sequence[Array | None] = False,
    notes: Sequence[Sequence[str]] = (),
    digits: int = 3,
    size: float | None = None,
    color: str = INK,
) -> list[Array]:
    """Draw `model`, with `labels` inside its units and `notes` beside them, each given layer by layer.

    `weights=True` writes each weight on its edge, in `color` and to so many significant `digits`. To write
    other numbers there, such as gradients, give a table (or None) for each layer. `size` is a unit's width
    in points. Returns the units' positions, for drawing more on top.
    """
    places = unit_positions(model.sizes)
    ax.add_collection(weigh(edges(places), np.concatenate(model.weights, axis=None)), autolim=False)
    x, y = np.concatenate(places).T
    width = size or min(32, 170 / max(model.sizes))
    ax.add_artist(Line2D(x, y, ls="none", marker="o", ms=width, mfc="white", mec=INK, mew=1.2))
    for layer, names in zip(places, labels, strict=False):
        for (left, up), name in zip(layer, names, strict=False):
            ax.text(left, up, plain(name), ha="center", va="center")
    for layer, lines in zip(places, notes, strict=False):
        for (left, up), note in zip(layer, lines, strict=False):
            side, va = (1, "bottom") if up > 0.5 else (-1, "top")  # outwards, away from the edges
            clear = ax.transData + ScaledTranslation(
                0, side * (width / 2 + 4) / 72, ax.figure.dpi_scale_trans
            )
            ax.text(left, up, plain(note), ha="center", va=va, size=9, transform=clear)
    tables = weights if isinstance(weights, Sequence) else model.weights if weights else []
    for W, before, after in zip(tables, places, places[1:], strict=False):
        for (i, j), w in np.ndenumerate([] if W is None else W):
            left, up = 0.68 * before[i] + 0.32 * after[j]  # off the middle, where edges cross
            text = number(w, f".{digits}g")
            ax.text(left, up, text, ha="center", va="center", size=9, color=color, bbox=CARD)
    ax.set_xlim(0, 1)
    ax.set_ylim(0, 1)
    ax.set_axis_off()
    return places
