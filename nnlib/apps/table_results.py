"""A network and a linear model in training on a prepared table, and how well they do on its test rows."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib import plots
from nnlib.apps.table_regions import MOST_POINTS, short
from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.network import Network
from nnlib.plots.style import plain
from nnlib.prepare import Prepared
from nnlib.training import Trainer

HIDDEN_UNITS = 16
MOST_SCORED = 25_000  # test rows to predict in every frame; enough for accuracy to within 0.6 points


def start_training(data: Prepared) -> dict[str, Trainer]:
    """The "network" and its "linear" rival, with settings that suit most scaled tables."""
    d, k = data.train.X.shape[1], len(data.classes) or 1
    output = None if data.classes else "linear"
    rate = 0.03 if data.classes else min(0.01, 0.5 / d)  # a squared error's slope has no ceiling
    return {
        name: Trainer(
            Network(sizes, output=output), data.train.X, data.train.y, test=(data.test.X, data.test.y),
            learning_rate=rate, batch_size=32, momentum=0.9, l2=0.003,
        )
        for name, sizes in {"network": [d, HIDDEN_UNITS, k], "linear": [d, k]}.items()
    }  # fmt: skip


def draw_results(curves: Axes, scores: Axes, matrix: Axes, data: Prepared, run: dict[str, Any]) -> None:
    """The network's losses, its score beside the two to beat, and where it goes wrong."""
    test = scored_rows(data)
    predicted, linear = (run[name].network.predict(test.X) for name in ("network", "linear"))
    rows = (
        f"{len(test.y):,} test rows"
        if test is data.test
        else f"{len(test.y):,} of {len(data.test.y):,} test rows"
    )
    guessing = np.log(len(test.classes)) if data.classes else 0.5  # the loss of knowing nothing
    plots.loss_curves(curves, run["network"].history, top=round(1.5 * guessing, 1))
    if data.classes:
        right = [np.mean(predicted == test.y), np.mean(linear == test.y), data.baseline]
        draw_scores(scores, "the commonest class", right, [f"{share:.1%}" for share in right])
        scores.set_title(f"accuracy on {rows}")
        draw_confusion(matrix, test, predicted)
    else:
        misses = data.target[1] * np.mean(abs(np.array([predicted, linear, 0 * linear]) - test.y), axis=1)
        words = [f"{miss:,.0f}" if 100 <= miss < 1e7 else f"{miss:.3g}" for miss in misses]
        draw_scores(scores, "always the mean", misses / (misses.max() or 1), words)
        scores.set_title(f"average miss in {plain(short(data.label, 14))}, {rows}")
        some = slice(None, None, len(test.y) // MOST_POINTS + 1)
        draw_misses(matrix, data, data.in_units(test.y[some]), data.in_units(predicted[some]))


def draw_misses(ax: Axes, data: Prepared, true: Array, predicted: Array) -> None:
    """A perfect prediction lies on the line."""
    ends = data.examples.y.min(), data.examples.y.max()
    ax.plot(ends, ends, color=plots.GREY, lw=1)
    ax.plot(true, predicted, "o", color=plots.GREEN, ms=3.5, mew=0, alpha=0.7)
    ax.set(xlim=ends, ylim=ends, xlabel=f"true {plain(short(data.label, 30))}", ylabel="predicted")


def draw_confusion(ax: Axes, test: Dataset, predicted: Array) -> None:
    """Where the names would not fit side by side, the columns go by the rows' numbers."""
    k = len(test.classes)
    plots.confusion(ax, test.y, predicted, test.classes)
    ax.set_aspect("auto")
    if k * max(map(len, test.classes)) > 30 or k > 12:
        places = range(0, k, 1 + (k - 1) // 12)
        ax.set_yticks(places, [f"{plain(short(test.classes[i], 16))} #{i + 1}" for i in places])
        ax.set_xticks(places, [f"{'#' * (k < 8)}{i + 1}" for i in places], rotation=0, ha="center")


def draw_scores(ax: Axes, guess: str, shares: Any, words: list[str]) -> None:
    """A bar for the network, in colour, and one for each baseline."""
    for row, name in enumerate(["the network", "a linear model", guess]):
        ax.add_artist(Rectangle((0, row - 0.43), 1, 0.86, fc="#F3F5F7"))
        ax.add_artist(Rectangle((0, row - 0.43), shares[row], 0.86, fc="#C9CFD6" if row else "#8CD3C0"))
        ax.text(0.02, row, name, va="center_baseline")
        ax.text(1.27, row, words[row], ha="right", va="center_baseline", weight="bold")
    ax.set(xlim=(0, 1.27), ylim=(2.5, -0.5))
    ax.set_axis_off()


@lru_cache(maxsize=1)
def scored_rows(data: Prepared) -> Dataset:
    m = len(data.test.y)
    return (
        data.test
        if m <= MOST_SCORED
        else data.test.rows(np.random.default_rng(0).permutation(m)[:MOST_SCORED])
    )
