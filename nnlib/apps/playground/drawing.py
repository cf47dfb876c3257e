"""One frame of a playground: the network, what it says across the plane, and its loss."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from nnlib import plots
from nnlib.apps.playground.diagram import Diagram, shades
from nnlib.apps.playground.layout import HEIGHT, Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES, Setup
from nnlib.arrays import Array
from nnlib.plots.plane import marker_width
from nnlib.plots.style import MUTED, plain

HINTS = {
    "feature": "Click a feature to switch it on or off.",
    "unit": "Drag up or down to change this unit's bias. Click to keep the number on show.",
    "weight": "Drag up or down to change this weight. Click to keep it on show.",
    "layers": "Add or remove a hidden layer.",
    "units": "Add or remove a unit in this layer.",
}
KEY = "Blue is positive and orange negative. The thicker the line, the larger the weight."
INVITATION = "Point at a square to enlarge its map, or at a line to read its weight."


@dataclass(frozen=True)
class Goal:
    words: str
    reached: Callable[[Run], bool] | None = None


def draw_network(diagram: Diagram, run: Run, spot: Spot | None, pointing: bool, goal: Goal | None) -> None:
    ax, dead = diagram.ax, run.dead_units()
    diagram.draw(run, dead, spot)
    hint, ink = HINTS[spot.kind] if spot and pointing else KEY if pointing else INVITATION, MUTED
    if spot and spot.kind == "feature" and "features" in diagram.layout.locked:
        hint = KEY
    if not (spot and pointing) and (n := sum(int(layer.sum()) for layer in dead)):
        hint, ink = (
            f"× {n} dead unit{'s' * (n > 1)}: 0 for every training point, so no gradient passes.",
            plots.RED,
        )
    ax.text(12, 7, hint, size=8.5, color=ink)
    if goal:
        won = bool(goal.reached and goal.reached(run))
        card = {"boxstyle": "round,pad=0.4", "fc": "#00795A" if won else "#FFF3D6", "ec": "none"}
        words = f"{'✓ Reached' if won else 'Goal'}: {plain(goal.words)}"
        ax.text(12, HEIGHT - 15, words, va="center", size=9.5, color="white" if won else plots.INK, bbox=card)
    else:
        sizes, network = " – ".join(map(str, run.network.sizes)), run.network
        total = sum(p.size for p in network.weights + network.biases)
        ax.text(
            12, HEIGHT - 15, f"Network {sizes}, with {total:,} weights and biases", va="center", size=10.5
        )


def draw_output(ax: Axes, layout: Layout, run: Run, setup: Setup, spot: Spot | None) -> None:
    """The network's answer behind the points or, for a unit that is pointed at, that unit's own."""
    network, classes = run.network, run.train.classes
    size = min(marker_width(len(run.train.X)), 7.0)
    plots.points(ax, run.train, size=size, legend="lower left" if run.task.own else None)
    if setup.show_test:
        plots.points(ax, run.task.test, size=min(size, 4.2), hollow=True, legend=None)
        for line in ax.lines[-len(classes) :] if classes else []:
            line.set_zorder(2.5)  # beneath the training points

    def answer(X: Array) -> Array:
        return np.nan_to_num(network.predict_proba(run.inputs(X)))

    if spot and spot.kind in ("feature", "unit") and spot.layer < len(network.weights):
        _draw_unit(ax, layout, run, spot)
        return
    if not classes:
        plots.field(ax, (lambda X: np.sign(answer(X))) if setup.hard else answer, False, (-1, 1))
        ax.set_title("the network's answer, behind the points")
        return
    if setup.hard:
        plots.regions(ax, lambda X: network.predict(run.inputs(X)))
    else:
        plots.field(ax, answer)
    ax.set_title(f"accuracy: training {run.accuracy:.1%}, test {run.test_accuracy:.1%}")


def _draw_unit(ax: Axes, layout: Layout, run: Run, spot: Spot) -> None:
    def values(X: Array) -> Array:
        layer = (
            run.network.layers(run.inputs(X))[spot.layer]
            if spot.layer
            else run.task.inputs(X, layout.offered)
        )
        return shades(run, spot.layer, layer)[:, spot.i]

    plots.field(ax, values, boundary=False, between=(-1, 1))
    if spot.layer:
        ax.set_title(f"unit {spot.i + 1} of hidden layer {spot.layer}")
    else:
        ax.set_title(f"the feature {FEATURES[layout.offered[spot.i]].label}")


def draw_loss(ax: Axes, run: Run) -> None:
    plots.loss_curves(ax, run.history)
    ax.locator_params(axis="x", nbins=5)
    ax.legend_ = None  # the coloured words below are the key, and cover no curve
    for x, name, loss, ink in (
        (0.29, "training", run.loss, plots.INK),
        (0.86, "test", run.test_loss, plots.RED),
    ):
        # The number is a text of its own, since only words that change cost time to draw.
        look: dict[str, Any] = {"color": ink, "transform": ax.transAxes}
        ax.text(x - 0.02, 1.08, f"{name} loss", ha="right", **look)
        ax.text(x, 1.08, f"{loss:.3f}" if loss < 10 else f"{loss:.2g}", **look)
