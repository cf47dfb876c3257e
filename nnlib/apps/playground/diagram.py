"""The playground's network: a map for each unit, a line for each weight, and the buttons that reshape it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

from nnlib.apps.playground.layout import COUNTS, HEADING, HEIGHT, WIDTH, Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES
from nnlib.arrays import Array
from nnlib.labs.render.stamps import Group
from nnlib.network import Network
from nnlib.plots import grid
from nnlib.plots.diagram import edges, weigh
from nnlib.plots.picture import Pictures, signed, tint
from nnlib.plots.style import BLUE, INK, MUTED, RED

SAMPLES = 20  # along each side of a unit's map
FAINT = "#C4CAD1"


def shades(run: Run, layer: int, values: Array) -> Array:
    """A column of values for each unit, scaled where need be to run from −1 (orange) to 1 (blue)."""
    values = np.nan_to_num(values)
    if layer == len(run.network.weights):
        return 2 * values - 1 if run.network.output == "sigmoid" else values
    return values / np.maximum(1, np.abs(values).max(axis=0))


def parameter(network: Network, spot: Spot) -> tuple[Array, tuple[int, ...]]:
    """The array and the index of a weight, or of a unit's bias."""
    if spot.kind == "weight":
        return network.weights[spot.layer], (spot.i, spot.j)
    return network.biases[spot.layer - 1], (spot.i,)


def _outline(boxes: Sequence[Sequence[float]], **style: Any) -> Line2D:
    left, right, bottom, top = np.reshape(boxes, (-1, 4)).T
    gap = np.full_like(left, np.nan)
    x, y = np.array([[left, right, right, left, left, gap], [bottom, bottom, top, top, bottom, gap]])
    return Line2D(x.T.ravel(), y.T.ravel(), **{"zorder": 3, "lw": 0.8, "snap": True, **style})


def _marks(places: Any, marker: str, **style: Any) -> Line2D:
    x, y = np.reshape(places, (-1, 2)).T
    return Line2D(x, y, ls="none", marker=marker, zorder=4, **style)


class Diagram:
    """Draws one Layout on one Axes. What the weights cannot change is made only once."""

    def __init__(self, ax: Axes, layout: Layout) -> None:
        self.ax, self.layout = ax, layout
        self.boxes = [layout.box(n, i) for n, tiles in enumerate(layout.tiles) for i in range(len(tiles))]
        on = np.append(layout.active, [True] * (len(self.boxes) - len(layout.active)))
        fixed = [
            _outline(np.array(self.boxes)[on].tolist(), color=MUTED),
            _outline(np.array(self.boxes)[~on].tolist(), color="#E1E5E9"),
            *self._labels(),
            *self._buttons(),
        ]
        self.overlay = Group(ax, fixed, zorder=3)
        self.edges = [Group(ax, [edges(ports)], zorder=1) for ports in layout.ports]

    def _labels(self) -> list[Artist]:
        layout, n = self.layout, len(self.layout.hidden)
        text = partial(Text, ha="center", va="center_baseline", size=9.5, color=MUTED)
        labels: list[Artist] = [
            text(layout.columns[0], HEADING, "features"),
            text(layout.columns.mean(), HEADING, f"{n or 'no'} hidden layer{'s' * (n != 1)}"),
            text(layout.columns[-1], HEADING, "output"),
        ]
        for x, width in zip(layout.columns[1:], layout.hidden, strict=False):
            labels.append(text(x, COUNTS, str(width), color=INK))
        for name, (x, y), on in zip(layout.offered, layout.tiles[0], layout.active, strict=True):
            left = x - layout.halves[0] - 6
            labels.append(text(left, y, FEATURES[name].label, ha="right", color=INK if on else "#8B949E"))
        return labels

    def _buttons(self) -> list[Artist]:
        buttons = self.layout.buttons
        marks: list[Artist] = [_marks(list(buttons.values()), "o", ms=13.5, mfc="#E3EFF7", mew=0)]
        for change, sign in ((-1, "_"), (1, "+")):
            for usable, ink in ((True, BLUE), (False, FAINT)):
                places = [
                    at for b, at in buttons.items() if b.i == change and self.layout.usable(b) == usable
                ]
                marks += [_marks(places, sign, ms=6, mec=ink, mew=1.4)] if places else []
        return marks

    def draw(self, run: Run, dead: list[Array], spot: Spot | None) -> None:
        ax, layout = self.ax, self.layout
        ax.set_axis_off()
        ax.set_xlim(0, WIDTH)
        ax.set_ylim(0, HEIGHT)
        for W, group in zip(run.network.weights, self.edges, strict=True):
            if group.key != W.tobytes():
                # Thinner where there are many, or they would merge into one band.
                weigh(group.parts[0], W.ravel(), min(1, 12 / W.size) ** 0.35)
                group.key = W.tobytes()
            ax.add_artist(group)
        maps = self._maps(run)
        first = len(layout.offered)
        gone = first + np.flatnonzero(np.concatenate([[], *dead]))
        maps[gone] = 0.9
        tiles = Pictures(maps, self.boxes)
        tiles.set_zorder(2)
        ax.add_artist(tiles)
        ax.add_artist(self.overlay)
        if len(gone):
            ax.add_artist(_marks(np.concatenate(layout.tiles)[gone], "x", ms=8, mec=RED, mew=1.8))
        if spot:
            self._point_out(ax, run, spot)

    def _maps(self, run: Run) -> Array:
        assert run.train.limits
        X = grid(run.train.limits, SAMPLES)
        layers = [run.task.inputs(X, self.layout.offered), *run.network.layers(run.inputs(X))[1:]]
        values = np.hstack([shades(run, n, layer) for n, layer in enumerate(layers)]).T
        maps = signed(values, 0.85)
        if (k := run.task.outputs) > 1:
            maps[-k:] = tint(np.arange(k)[:, None], 0.85 * values[-k:])
        off = np.flatnonzero(~self.layout.active)
        maps[off] = 1 - 0.2 * (1 - maps[off])
        return maps.reshape(-1, SAMPLES, SAMPLES, 3)

    def _point_out(self, ax: Axes, run: Run, spot: Spot) -> None:
        layout = self.layout
        if spot in layout.buttons:
            ax.add_artist(_marks(layout.buttons[spot], "o", ms=14.5, mfc="none", mec=BLUE, mew=1.2))
            return
        if spot.kind == "weight":
            left, right = layout.ports[spot.layer]
            x, y = np.transpose([left[spot.i], right[spot.j]])
            ax.add_artist(Line2D(x, y, color=INK, lw=1.6, marker="o", ms=4, zorder=5))
            where = x.mean(), y.mean() + 18
        else:
            box = layout.box(spot.layer, spot.i)
            ax.add_artist(_outline([box], color=INK, lw=2.2))
            where = min(layout.columns[spot.layer], WIDTH - 42), box[3] + 15
        if spot.kind != "feature":
            array, index = parameter(run.network, spot)
            number = f"{array[index]:.2f}" if abs(array[index]) < 1e4 else f"{array[index]:.2g}"
            words = f"{'weight' if spot.kind == 'weight' else 'bias'} {number.replace('-', '−')}"
            card = {"boxstyle": "round,pad=0.35", "fc": INK, "ec": "none"}
            ax.text(*where, words, ha="center", va="center", size=9, color="white", bbox=card, zorder=6)
