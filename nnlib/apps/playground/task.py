"""What a playground learns from: a toy dataset or the learner's own, split, and turned into inputs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib import datasets
from nnlib.apps.playground.setup import FEATURES, OWN, Setup
from nnlib.arrays import Array, column, examples
from nnlib.datasets import Dataset, is_quantity, mean_and_spread
from nnlib.plots.style import COLOURS


@dataclass(frozen=True, eq=False)
class Own:
    """The learner's points, what their classes were called, and the names of X's columns if it had any."""

    data: Dataset
    labels: Array
    columns: tuple[str, ...]


def own_data(X: ArrayLike, y: ArrayLike, regression: bool | None = None) -> Own:
    points, given = examples(X, 2).copy(), np.asarray(y, dtype=object)
    if given.shape not in ((len(points),), (len(points), 1)):
        raise ValueError(f"y must have shape ({len(points)},), one for each row of X, not {given.shape}")
    if any(not isinstance(label, str) and str(label) in ("None", "nan", "<NA>") for label in given.flat):
        raise ValueError("y has gaps (None or NaN); fill them or drop those rows first")
    answers = np.array(given.ravel().tolist())
    labels, classes = np.unique(answers, return_inverse=True)
    if len(labels) < 2:
        raise ValueError("y must hold at least two different values, or there is nothing to learn")

    span, columns = np.ptp(points, axis=0), _columns(X)
    margin = np.where(span > 0, 0.08 * span, np.maximum(1, 0.01 * np.abs(points[0])))
    limits: Any = tuple(zip(points.min(axis=0) - margin, points.max(axis=0) + margin, strict=True))
    data = Dataset(points, classes, columns or ("x₁", "x₂"), tuple(map(str, labels)), limits)
    too_many = len(labels) > len(COLOURS)  # to draw as classes, though numbers can still be drawn as shades
    if regression is None:
        regression = is_quantity(answers) or (too_many and answers.dtype.kind in "iuf")
    if too_many and not regression:
        raise ValueError(f"y has {len(labels)} classes, and the playground can show {len(COLOURS)}")
    return Own(replace(data, y=column("y", answers), classes=()) if regression else data, labels, columns)


def _columns(X: ArrayLike) -> tuple[str, ...]:
    return tuple(map(str, getattr(X, "columns", ())))


class Task:
    """Points to train on and points held out. The learner's own are scaled by the training rows alone."""

    def __init__(self, setup: Setup, own: Own | None = None) -> None:
        if setup.data == OWN and own is None:
            raise ValueError('data="own" needs your points: call playground(X, y)')
        self.own = own if setup.data == OWN else None
        data: Dataset = self.own.data if self.own else getattr(datasets, setup.data)(**setup.toy_options())
        self.limits = data.limits or datasets.PLANE
        self.train, self.test = data.split(setup.test_share, setup.data_seed)
        self.outputs = len(data.classes) if len(data.classes) > 2 else 1
        self.centre, self.spread, self.middle, self.reach = np.zeros(2), np.ones(2), 0.0, 1.0
        if self.own:
            self.centre, self.spread = mean_and_spread(self.train.X)
        if self.own and not data.classes:
            middle, spread = mean_and_spread(self.train.y)
            if np.isinf(spread):
                raise ValueError("y is the same in every training row, so there is nothing to learn")
            self.middle, self.reach = float(middle), 2 * float(spread)  # most values then lie from −1 to 1
            self.train, self.test = (
                replace(part, y=(part.y - self.middle) / self.reach) for part in (self.train, self.test)
            )

    def inputs(self, X: ArrayLike, features: tuple[str, ...]) -> Array:
        """These features of each point. Columns that have names are found by name."""
        known = self.own.columns if self.own else ()
        given, wanted = _columns(X), known or ("x1", "x2")
        if given != wanted and all(given.count(name) == 1 for name in wanted):
            X = np.asarray(X)[:, [given.index(name) for name in wanted]]
        elif given and known and given != known:
            raise ValueError(f"X must have the columns {list(known)}, as in training, not {list(given)}")
        x1, x2 = ((examples(X, 2) - self.centre) / self.spread).T
        return np.column_stack([FEATURES[name].formula(x1, x2) for name in features])

    def answers(self, predicted: Array) -> Array:
        """The network's predictions, in the labels or the units of the data."""
        if not self.train.classes:
            return predicted * self.reach + self.middle
        return self.own.labels[predicted] if self.own else predicted
