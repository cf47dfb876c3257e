"""One frame of a playground: the network, what it says across the plane, and its loss."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.path import Path

from nnlib import plots
from nnlib.apps.playground.diagram import draw_diagram, fingerprint, shades
from nnlib.apps.playground.kept import Keeper
from nnlib.apps.playground.layout import HEIGHT, WIDTH, Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.setup import FEATURES
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.labs.render.panels import DPI, Panels
from nnlib.plots.charts import round_up
from nnlib.plots.plane import marker_width
from nnlib.plots.shapes import Shape
from nnlib.plots.style import INK, MUTED, RED, plain

FULL_WIDTH = 980
# Left, bottom, width and height, in pixels.
BOXES = {"network": (0, 0, WIDTH, HEIGHT), "output": (630, 204, 328, 328), "loss": (630, 44, 328, 88)}
HINTS = {
    "feature": "Click a feature to switch it on or off.",
    "unit": "Drag up or down to change this unit's bias. Click to keep the number on show.",
    "weight": "Drag up or down to change this weight. Click to keep it on show.",
    "layers": "Add or remove a hidden layer.",
    "units": "Add or remove a unit in this layer.",
}
KEY = "Blue is positive and orange negative. The thicker the line, the larger the weight."
INVITATION = "Point at a square to enlarge its map, or at a line to read its weight."
DEAD = "× marks a dead unit. It gives 0 for every training point, so no gradient passes."


class FixedPanels(Panels):
    """Placed by hand, so that nothing shifts when the network changes."""

    placed_by_hand = True

    def __init__(self) -> None:
        super().__init__(*BOXES, size=(FULL_WIDTH / DPI, HEIGHT / DPI))

    def figure(self, kind: type[Axes] = Axes) -> tuple[Figure, list[Any]]:
        figure = Figure(self.size, DPI, facecolor="white")
        shares = np.array(list(BOXES.values())) / [FULL_WIDTH, HEIGHT, FULL_WIDTH, HEIGHT]
        return figure, [figure.add_axes(box, axes_class=kind) for box in shares]


def draw_network(ax: Axes, keep: Keeper, layout: Layout, run: Run, spot: Spot | None, pointing: bool) -> None:
    dead = run.dead_units()
    draw_diagram(ax, keep, layout, run, dead, spot)
    if spot and pointing and not (spot.kind == "feature" and "features" in layout.locked):
        keep(_hint, ax, HINTS[spot.kind])
    else:
        keep(_hint, ax, DEAD if dead.any() else KEY if pointing else INVITATION)


def _hint(ax: Axes, words: str) -> None:
    ax.text(12, 7, words, size=8.5, color=RED if words == DEAD else MUTED)


def draw_heading(ax: Axes, sizes: tuple[int, ...]) -> None:
    total = sum((n + 1) * k for n, k in pairwise(sizes))
    words = f"Network {' – '.join(map(str, sizes))}, with {total:,} weights and biases"
    ax.text(12, HEIGHT - 15, words, va="center", size=10.5)


def draw_goal(ax: Axes, goal: str, won: bool) -> None:
    card = {"boxstyle": "round,pad=0.4", "fc": "#00795A" if won else "#FFF3D6", "ec": "none"}
    words = f"{'✓ Reached' if won else 'Goal'}: {plain(goal)}"
    ax.text(12, HEIGHT - 15, words, va="center", size=9.5, color="white" if won else INK, bbox=card)


def draw_output(ax: Axes, keep: Keeper, layout: Layout, run: Run, spot: Spot | None) -> None:
    """The network's answer behind the points or, for a unit that is pointed at, that unit's own."""
    size = min(marker_width(len(run.train.X)), 7.0)
    if run.setup.show_test:
        plots.points(ax, _shaded(run.task.test), size=min(size, 4.2), hollow=True, legend=None)
    plots.points(ax, _shaded(run.train), size=size, legend="lower left" if run.task.own else None)
    if spot and spot.kind in ("feature", "unit") and spot.layer <= len(layout.hidden):
        plots.field(ax, lambda X: shades(run, layout, X)[spot.layer][:, spot.i], False, (-1, 1))
        if spot.layer:
            ax.set_title(f"unit {spot.i + 1} of hidden layer {spot.layer}")
        else:
            ax.set_title(f"the feature {FEATURES[layout.offered[spot.i]].label}")
        return
    keep(_answer, ax, run, key=(layout, fingerprint(run), run.setup.hard))
    if run.train.classes:
        # One mistake in thousands must not be rounded to 100%.
        train, held_out = (a if a == 1 else min(a, 0.999) for a in (run.accuracy, run.validation_accuracy))
        ax.set_title(f"accuracy: training {train:.1%}, validation {held_out:.1%}", size=10)
    else:
        ax.set_title("the network's answer, behind the points", size=10)


def _shaded(data: Dataset) -> Dataset:
    """A quantity's colours end at −1 and 1, for the points as for the plane behind them."""
    return data if data.classes else replace(data, y=np.clip(data.y, -1, 1))


def _answer(ax: Axes, run: Run) -> None:
    def answer(X: Array) -> Array:
        return (run.network.predict if run.setup.hard else run.network.predict_proba)(run.inputs(X))

    if not run.train.classes:
        plots.field(ax, (lambda X: np.sign(answer(X))) if run.setup.hard else answer, False, (-1, 1))
    else:
        (plots.regions if run.setup.hard else plots.field)(ax, answer)


def draw_loss(ax: Axes, keep: Keeper, run: Run) -> None:
    """The curves are scaled to fit fixed axes, since new limits would have the whole figure drawn again."""
    history = run.history
    right, top = round_up(max(50, run.epochs)), round_up(max(1e-3, 1.05 * history.loss[0]))
    ax.set_xlim(0, 1)
    ax.set_ylim(0, 1)
    ax.set_xticks(np.linspace(0, 1, 6), [])
    ax.set_yticks([0, 0.5, 1], [])
    ax.set_xlabel("epoch", labelpad=12)
    ax.set_ylabel("loss E", labelpad=24)
    keep(_words, ax, right, top)
    across = np.array(history.epochs) / right
    for x, losses, now, ink in (
        (0.28, history.loss, run.loss, INK),
        (0.86, history.test_loss, run.validation_loss, RED),
    ):
        heights = np.minimum(losses, 10 * top) / top  # a diverging loss leaves the frame without overflowing
        curve = np.column_stack([across, heights])
        Shape(ax, Path(curve), 2, edge=ink, width=1.6)
        Shape(ax, Path(curve[-1:]), 2, ink, marker="o", size=5)
        words = plots.number(now, ".3f" if 0.001 <= now < 10 else ".0f" if 10 <= now < 1e5 else ".0e")
        ax.text(x, 1.08, words, color=ink)


def _words(ax: Axes, right: float, top: float) -> None:
    ax.text(0.26, 1.08, "training loss", ha="right", color=INK)
    ax.text(0.84, 1.08, "validation loss", ha="right", color=RED)
    for x in np.linspace(0, 1, 6):
        ax.text(x, -0.11, f"{x * right:.0f}", ha="center", va="top", size=9, color=MUTED)
    for y in 0, 0.5, 1:
        ax.text(-0.025, y, f"{y * top:g}", ha="right", va="center_baseline", size=9, color=MUTED)
