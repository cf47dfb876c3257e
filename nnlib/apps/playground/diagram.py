"""The playground's network: a map for each unit, a line for each weight, and the buttons that reshape it."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from nnlib.apps.playground.kept import Keeper
from nnlib.apps.playground.layout import COUNTS, HEADING, HEIGHT, WIDTH, Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES
from nnlib.arrays import Array
from nnlib.plots import grid
from nnlib.plots.diagram import edges, weigh
from nnlib.plots.picture import Pictures, signed, tint
from nnlib.plots.style import BLUE, GREY, INK, MUTED, RED, number

SAMPLES = 20  # along each side of a unit's map


def draw_diagram(ax: Axes, keep: Keeper, layout: Layout, run: Run, dead: Array, spot: Spot | None) -> None:
    ax.set_axis_off()
    ax.set_xlim(0, WIDTH)
    ax.set_ylim(0, HEIGHT)
    for layer, W in enumerate(run.network.weights):
        keep(_weights, ax, layout, layer, W, key=(layout, layer, W.tobytes()))
    keep(_maps, ax, layout, run, dead, key=(layout, fingerprint(run), dead.tobytes()))
    keep(_furniture, ax, layout)
    if spot:
        _point_out(ax, layout, run, spot)


def fingerprint(run: Run) -> tuple[Any, ...]:
    """All that decides what the network says across the plane. New points of a toy dataset do not."""
    arrays = [*run.network.parameter_arrays, run.task.centre, run.task.spread]
    return np.concatenate(arrays, axis=None).tobytes(), repr(run.network), run.task.limits


def shades(run: Run, layout: Layout, X: Array) -> list[Array]:
    """Each column of the diagram's values at these points, scaled to run from −1 (orange) to 1 (blue)."""
    *hidden, last = run.network.layers(run.inputs(X))[1:]
    units = [a / np.maximum(1, np.abs(a).max(axis=0)) for a in [run.task.inputs(X, layout.offered), *hidden]]
    return [*units, 2 * last - 1 if run.network.output == "sigmoid" else last]


@lru_cache(maxsize=7)  # one network's worth; making the lines takes longer than drawing them
def _lines(ax: Axes, layout: Layout, layer: int) -> Any:
    return edges(layout.ports[layer])


def _weights(ax: Axes, layout: Layout, layer: int, W: Array) -> None:
    thickness = min(1, 12 / W.size) ** 0.35  # less where there are many, or they would merge into one band
    ax.add_artist(weigh(_lines(ax, layout, layer), W.ravel(), thickness))


def _maps(ax: Axes, layout: Layout, run: Run, dead: Array) -> None:
    values = np.hstack(shades(run, layout, grid(run.task.limits, SAMPLES))).T
    maps = signed(values, 0.85)
    if (k := run.task.outputs) > 1:
        maps[-k:] = tint(np.arange(k)[:, None], 0.85 * values[-k:])
    maps[~layout.active] = 1 - 0.2 * (1 - maps[~layout.active])
    gone = len(layout.offered) + np.flatnonzero(dead)
    maps[gone] = 0.9
    ax.add_artist(Pictures(maps.reshape(-1, SAMPLES, SAMPLES, 3), layout.boxes)).set_zorder(2)
    if len(gone):
        _marks(ax, np.concatenate(layout.tiles)[gone], "x", ms=8, mec=RED, mew=1.8)


def _furniture(ax: Axes, layout: Layout) -> None:
    """Frames, words and buttons: what the weights cannot change."""
    _outline(ax, layout.boxes[layout.active], color=MUTED, lw=0.8)
    _outline(ax, layout.boxes[~layout.active], color="#E1E5E9", lw=0.8)
    text = partial(ax.text, ha="center", va="center_baseline", size=9.5, color=MUTED)
    text(layout.columns[0], HEADING, "features")
    text(layout.columns.mean(), HEADING, f"hidden layers: {len(layout.hidden)}")
    text(layout.columns[-1], HEADING, "output")
    for x, width in zip(layout.columns[1:], layout.hidden, strict=False):
        text(x, COUNTS, str(width), color=INK)
    for name, (x, y), on in zip(layout.offered, layout.tiles[0], layout.active, strict=False):
        text(x - layout.halves[0] - 6, y, FEATURES[name].label, ha="right", color=INK if on else GREY)
    _marks(ax, list(layout.buttons.values()), "o", ms=13.5, mfc="#E3EFF7", mew=0)
    for button, place in layout.buttons.items():
        ink = BLUE if layout.change_for(button) else "#C4CAD1"
        _marks(ax, place, "+" if button.i > 0 else "_", ms=6, mec=ink, mew=1.4)


def _point_out(ax: Axes, layout: Layout, run: Run, spot: Spot) -> None:
    if spot in layout.buttons:
        _marks(ax, layout.buttons[spot], "o", ms=14.5, mfc="none", mec=BLUE, mew=1.2)
        return
    if spot.kind == "weight":
        left, right = layout.ports[spot.layer]
        x, y = np.transpose([left[spot.i], right[spot.j]])
        ax.plot(x, y, color=INK, lw=1.6, marker="o", ms=4, zorder=5)
        where, name = (x.mean(), y.mean() + 18), "weight"
    else:
        box = layout.boxes[sum(map(len, layout.tiles[: spot.layer])) + spot.i]
        _outline(ax, box, color=INK, lw=2.2)
        where, name = (min(layout.columns[spot.layer], WIDTH - 42), box[3] + 15), "bias"
    if spot.kind != "feature":
        array, index = spot.parameter(run.network)
        words = f"{name} {number(array[index], '.2f' if abs(array[index]) < 1e4 else '.2g')}"
        card = {"boxstyle": "round,pad=0.35", "fc": INK, "ec": "none"}
        ax.text(*where, words, ha="center", va="center", size=9, color="white", bbox=card, zorder=6)


def _outline(ax: Axes, boxes: Array, **style: Any) -> None:
    left, right, bottom, top = np.reshape(boxes, (-1, 4)).T
    gap = np.full_like(left, np.nan)
    x, y = np.array([[left, right, right, left, left, gap], [bottom, bottom, top, top, bottom, gap]])
    ax.plot(x.T.ravel(), y.T.ravel(), zorder=3, snap=True, **style)


def _marks(ax: Axes, places: Any, marker: str, **style: Any) -> None:
    ax.plot(*np.reshape(places, (-1, 2)).T, ls="none", marker=marker, zorder=4, **style)
