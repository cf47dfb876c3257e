"""What a playground learns from: a toy dataset or the learner's own, split, and turned into inputs."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnlib import datasets
from nnlib.apps.playground.setup import FEATURES, OWN, REGRESSION, Setup
from nnlib.arrays import Array, column, examples
from nnlib.datasets import Dataset

MOST_CLASSES = 11  # one for each of the course's colours


@dataclass(frozen=True, eq=False)
class Own:
    """The learner's points in their own units, with y as classes from 0, or as a quantity from −1 to 1."""

    data: Dataset
    labels: Array | None = None  # what each class was called
    middle: float = 0.0
    reach: float = 1.0

    def original(self, y: Array) -> Array:
        return y * self.reach + self.middle if self.labels is None else self.labels[y]


def own_data(X: ArrayLike, y: ArrayLike, regression: bool | None = None) -> Own:
    """Unless `regression` says which, y is a quantity if it holds more numbers than there are colours."""
    names = tuple(map(str, getattr(X, "columns", ("x₁", "x₂"))))
    points, answers = examples(X, 2).copy(), np.asarray(y)
    if answers.shape not in ((len(points),), (len(points), 1)):
        raise ValueError(f"y must have shape ({len(points)},), one for each row of X, not {answers.shape}")
    answers = answers.reshape(-1)
    if answers.dtype == object:
        if any(str(label) in ("None", "nan", "<NA>") for label in answers):
            raise ValueError("y has gaps; fill them or drop those rows first")
        answers = np.array(answers.tolist())
    numeric = answers.dtype.kind in "iuf"
    if numeric:
        column("y", answers)
    labels, classes = np.unique(answers, return_inverse=True)
    if len(labels) < 2:
        raise ValueError("y must hold at least two different values, or there is nothing to learn")

    span = np.ptp(points, axis=0)
    margin = np.where(span > 0, 0.08 * span, np.maximum(1, 0.01 * np.abs(points[0])))
    limits: Any = tuple(zip(points.min(axis=0) - margin, points.max(axis=0) + margin, strict=True))
    if regression or (regression is None and numeric and len(labels) > MOST_CLASSES):
        quantity = column("y", answers)
        middle, reach = float(quantity.max() + quantity.min()) / 2, float(np.ptp(quantity)) / 2
        return Own(Dataset(points, (quantity - middle) / reach, names, (), limits), None, middle, reach)
    if len(labels) > MOST_CLASSES:
        raise ValueError(f"y has {len(labels)} classes, and the playground can show {MOST_CLASSES}")
    return Own(Dataset(points, classes, names, tuple(map(str, labels)), limits), labels)


@dataclass(frozen=True, eq=False)
class Task:
    """Points to train on and points held out. `centre` and `spread` scale them for the network."""

    train: Dataset
    test: Dataset
    own: Own | None = None
    centre: tuple[float, ...] = (0.0, 0.0)
    spread: tuple[float, ...] = (1.0, 1.0)

    @property
    def outputs(self) -> int:
        return len(self.train.classes) if len(self.train.classes) > 2 else 1

    def inputs(self, X: ArrayLike, features: tuple[str, ...]) -> Array:
        x1, x2 = ((examples(X, 2) - self.centre) / self.spread).T
        return np.column_stack([FEATURES[name].formula(x1, x2) for name in features])


def toy_options(setup: Setup) -> dict[str, Any]:
    """The arguments for the function in `datasets`."""
    classes = {} if setup.data in REGRESSION else {"n_classes": setup.n_classes}
    return {"m": setup.points, "noise": setup.noise, "seed": setup.data_seed, **classes}


def make_task(setup: Setup, own: Own | None = None) -> Task:
    if setup.data == OWN and own is None:
        raise ValueError('data="own" needs your points: call playground(X, y)')
    own = own if setup.data == OWN else None
    data = own.data if own else getattr(datasets, setup.data)(**toy_options(setup))
    train, test = data.split(setup.test_share, setup.data_seed)
    task = Task(train, test, own)
    if own is None:
        return task
    X = task.train.X
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    return replace(task, centre=tuple(X.mean(axis=0).tolist()), spread=tuple(spread.tolist()))
