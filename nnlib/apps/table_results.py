"""A network and a linear model in training on a prepared table, and how well they do on its test rows."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib import plots
from nnlib.apps.table_regions import short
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
    d, k = data.train.X.shape[1], len(data.train.classes)
    return {
        name: Trainer(
            Network(sizes), data.train.X, data.train.y, test=(data.test.X, data.test.y),
            learning_rate=0.03, batch_size=32, momentum=0.9, l2=0.003,
        )
        for name, sizes in {"network": [d, HIDDEN_UNITS, k], "linear": [d, k]}.items()
    }  # fmt: skip


def draw_results(curves: Axes, scores: Axes, matrix: Axes, data: Prepared, run: dict[str, Any]) -> None:
    """The network's losses, its accuracy beside the two to beat, and its confusion matrix."""
    test = scored_rows(data)
    predicted, linear = (run[name].network.predict(test.X) for name in ("network", "linear"))
    guessing = np.log(len(test.classes))  # the loss of giving every class the same probability
    plots.loss_curves(curves, run["network"].history, top=round(1.5 * guessing, 1))

    accuracies = {
        "the network": np.mean(predicted == test.y),
        "a linear model": np.mean(linear == test.y),
        "the commonest class": data.baseline,
    }
    draw_accuracies(scores, accuracies)
    sample = "" if test is data.test else f" of {len(data.test.y):,}"
    scores.set_title(f"accuracy on {len(test.y):,}{sample} test rows")
    draw_confusion(matrix, test, predicted)


def draw_confusion(ax: Axes, test: Dataset, predicted: Array) -> None:
    """Where the names would not fit side by side, the columns go by the rows' numbers."""
    k = len(test.classes)
    plots.confusion(ax, test.y, predicted, test.classes)
    ax.set_aspect("auto")
    if k * max(map(len, test.classes)) > 30 or k > 12:
        places = range(0, k, 1 + (k - 1) // 12)
        ax.set_yticks(places, [f"{plain(short(test.classes[i], 16))} #{i + 1}" for i in places])
        ax.set_xticks(places, [f"{'#' * (k < 8)}{i + 1}" for i in places], rotation=0, ha="center")


def draw_accuracies(ax: Axes, accuracies: dict[str, float]) -> None:
    """A bar for each, out of 100%, with the first in colour."""
    for row, (name, accuracy) in enumerate(accuracies.items()):
        ax.add_artist(Rectangle((0, row - 0.43), 1, 0.86, fc="#F3F5F7"))
        ax.add_artist(Rectangle((0, row - 0.43), accuracy, 0.86, fc="#C9CFD6" if row else "#8CD3C0"))
        ax.text(0.02, row, name, va="center_baseline")
        ax.text(1.27, row, f"{accuracy:.1%}", ha="right", va="center_baseline", weight="bold")
    ax.set(xlim=(0, 1.27), ylim=(len(accuracies) - 0.5, -0.5))
    ax.set_axis_off()


@lru_cache(maxsize=1)
def scored_rows(data: Prepared) -> Dataset:
    m = len(data.test.y)
    return (
        data.test
        if m <= MOST_SCORED
        else data.test.rows(np.random.default_rng(0).permutation(m)[:MOST_SCORED])
    )
