"""All the steps in one call, with the rows that they were fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.network import Network
from nnlib.prepare.categories import spelling
from nnlib.prepare.choosing import Examples, LeftOut, choose, find_column, split
from nnlib.prepare.model import Preparation, TableModel
from nnlib.prepare.steps import FillGaps, OneHot, Scale

MAX_ENCODED_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Grid:
    """Encoded rows over two columns. Reshape predictions for X to `shape`: a row for each of `ys`."""

    X: Array
    xs: Array  # in the file's own units, or its categories
    ys: Array
    shape: tuple[int, int]
    held: dict[str, Any]
    caption: str

    def at(self, points: Array) -> Array:
        """X for any (m, 2) points of the plane, quickly. Categories are measured by their places: 0, 1, 2…"""
        X = self.X.reshape(*self.shape, -1)
        return along(self.xs, X[0], points[:, 0]) + along(self.ys, X[:, 0], points[:, 1]) - X[0, 0]


def along(axis: Array, X: Array, values: Array) -> Array:
    """The rows X of one axis of a grid, at other values: the nearest category's, or in a straight line."""
    if axis.dtype == object:
        return X[np.clip(np.rint(values).astype(int), 0, len(axis) - 1)]
    return X[0] + np.outer((values - axis[0]) / (axis[-1] - axis[0]), X[-1] - X[0])


@dataclass(frozen=True, eq=False)
class Prepared(Preparation):
    """`train` and `test` are ready for a network; `train_rows` and `test_rows` are as the file had them."""

    examples: Examples
    train_rows: Examples
    test_rows: Examples

    def __repr__(self) -> str:
        return f"{self.examples!r}\n{self.sizes}"

    @property
    def sizes(self) -> str:
        train, test, original = self.train, self.test, self.examples.original
        lines = [f"{len(train.X):,} training rows, {len(test.X):,} test rows, {train.X.shape[1]} features."]
        if copies := np.sum(original != np.arange(len(original))):
            lines.append(f"Copies of another row's inputs, kept on its side of the split: {copies:,}.")
        lines += [f"Left out {item}." for item in self.left_out if item.reason == "a gap"]
        return " ".join(lines)

    @cached_property
    def train(self) -> Dataset:
        return self._dataset(self.train_rows)

    @cached_property
    def test(self) -> Dataset:
        return self._dataset(self.test_rows)

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        return self.examples.left_out

    @property
    def baseline(self) -> float:
        """On the test rows: the accuracy of the commonest training class, or the average miss of the mean."""
        if not self.classes:
            return float(np.mean(abs(self.test_rows.y - self.target[0])))
        return float(np.mean(self.test_rows.y == np.bincount(self.train_rows.y).argmax()))

    def save(self, network: Network, path: str | PathLike[str]) -> None:
        """Keep a network with these steps, for `nnlib.load`."""
        TableModel(network, self).save(path)

    def grid(self, across: str | int, up: str | int, size: int = 100) -> Grid:
        """A grid over two inputs, with each of the others held at its typical training value."""
        across, up = (find_column(self.examples.inputs, name) for name in (across, up))
        if across == up:
            raise ValueError(f"A grid needs two different columns, not {across!r} twice.")
        xs, ys = self._axis(across, size), self._axis(up, size)
        held = {name: value for name, value in self.fill.typical.items() if name not in (across, up)}
        X = self.steps(pd.DataFrame({across: np.tile(xs, len(ys)), up: np.repeat(ys, len(xs)), **held}))
        values = ", ".join(f"{name} = {v:{'g' if isinstance(v, float) else ''}}" for name, v in held.items())
        caption = f"Held at typical values: {values}" if held else "There are no other inputs."
        return Grid(X.to_numpy(dtype=float), xs, ys, (len(ys), len(xs)), held, caption)

    def _axis(self, name: str, size: int) -> Array:
        if name in self.one_hot.categories:
            return np.array(self.one_hot.categories[name], dtype=object)
        low, high = self.examples.inputs[name].min(), self.examples.inputs[name].max()
        margin = 0.05 * (high - low) or 0.5
        return np.linspace(low - margin, high + margin, size)

    def _dataset(self, rows: Examples) -> Dataset:
        X, y = self.steps(rows.inputs), (rows.y - self.target[0]) / self.target[1]
        return Dataset(X.to_numpy(dtype=float), y, tuple(X.columns), tuple(map(spelling, self.classes)))


def prepare(table: pd.DataFrame, label: str | int = -1, inputs: Sequence[str | int] | None = None,
            test_share: float = 0.25, seed: int = 0, **options: Any) -> Prepared:  # fmt: skip
    """Choose, split, fill gaps, one-hot and scale. The last three learn from the training rows alone.

    A label that is a quantity is scaled too. The options are `choose`'s: `quantity` and `undo`.
    """
    examples = choose(table, label, inputs, **options)
    train, test = split(examples, test_share, seed)
    fill = FillGaps.fit(train.inputs)
    filled = fill(train.inputs)
    one_hot = OneHot.fit(filled)
    features = sum(len(one_hot.categories.get(name, [name])) for name in filled)
    if len(examples.y) * features > MAX_ENCODED_CELLS:
        raise ValueError(
            f"{len(examples.y):,} rows of {features:,} features pass the limit of {MAX_ENCODED_CELLS:,} "
            "numbers. Use fewer rows, or name fewer columns with inputs=."
        )
    target = (0.0, 1.0) if examples.classes else (float(train.y.mean()), float(train.y.std()) or 1.0)
    steps = fill, one_hot, Scale.fit(one_hot(filled))
    reading = table.attrs.get("reading", {})
    return Prepared(examples.label, examples.classes, target, reading, *steps, examples, train, test)
