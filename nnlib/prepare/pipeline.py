"""All the steps in one call, kept so that new rows and grids go through the very same ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from nnlib.arrays import Array
from nnlib.datasets import Dataset
from nnlib.network import Network
from nnlib.prepare.categories import holds_numbers, merge_spellings, spelling
from nnlib.prepare.choosing import Examples, LeftOut, choose, find_column, split, tidy
from nnlib.prepare.steps import FillGaps, OneHot, Scale

MAX_ENCODED_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Grid:
    """Encoded rows over two columns. Reshape predictions for X to `shape`: a row for each of `ys`."""

    X: Array
    columns: tuple[str, str]
    xs: Array  # in the file's own units, or its categories
    ys: Array
    held: dict[str, Any]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys), len(self.xs)

    def at(self, points: Array) -> Array:
        """X for any (m, 2) points of the plane, with no pandas, so a lab can ask in every frame.

        A column of categories is measured by their places: 0, 1, 2…
        """
        X = self.X.reshape(*self.shape, -1)
        return along(self.xs, X[0], points[:, 0]) + along(self.ys, X[:, 0], points[:, 1]) - X[0, 0]

    @property
    def caption(self) -> str:
        held = [
            f"{name} = {v:g}" if isinstance(v, float) else f"{name} = {v}" for name, v in self.held.items()
        ]
        return f"Held at typical values: {', '.join(held)}" if held else "There are no other inputs."


def along(axis: Array, X: Array, values: Array) -> Array:
    """The rows X of one axis of a grid, at other values: the nearest category's, or in a straight line."""
    if axis.dtype == object:
        return X[np.clip(np.rint(values).astype(int), 0, len(axis) - 1)]
    return X[0] + np.outer((values - axis[0]) / (axis[-1] - axis[0]), X[-1] - X[0])


@dataclass(frozen=True, eq=False)
class Prepared:
    """`train` and `test` are ready for a network; `train_rows` and `test_rows` are as the file had them."""

    examples: Examples
    train_rows: Examples
    test_rows: Examples
    fill: FillGaps
    one_hot: OneHot
    scale: Scale

    def __repr__(self) -> str:
        sizes = f"{len(self.train.X):,} training rows, {len(self.test.X):,} test rows"
        return f"{self.examples!r}\n{sizes}, {self.train.X.shape[1]} features"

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
        """Test accuracy from always guessing the training rows' commonest class."""
        return float(np.mean(self.test_rows.y == np.bincount(self.train_rows.y).argmax()))

    def encode(self, rows: Any) -> Array:
        """X for rows in the file's own columns: a DataFrame, a dict, or a list of dicts."""
        return self._steps(self._inputs(as_frame(rows))).to_numpy(dtype=float)

    def predict(self, network: Network, rows: Any) -> pd.DataFrame:
        """The rows, each with its predicted class, every class's probability, and a note if one is due."""
        rows = as_frame(rows)
        inputs, classes = self._inputs(rows), self.examples.classes
        p = network.predict_proba(self._steps(inputs).to_numpy(dtype=float))
        p = np.column_stack([1 - p, p]) if p.ndim == 1 else p
        if p.shape[1] != len(classes):
            raise ValueError(f"network tells {p.shape[1]} classes apart, but the label has {len(classes)}.")
        best = (p[:, 1] >= 0.5).astype(int) if network.weights[-1].shape[1] == 1 else p.argmax(axis=1)
        added: dict[str, Any] = {f"predicted {self.examples.label}": np.array(classes)[best]}
        added |= {f"P({name})": p[:, k] for k, name in enumerate(classes)}
        notes = self._notes(inputs)
        return rows.assign(**added, **({"prediction note": notes} if any(notes) else {}))

    def grid(self, across: str | int, up: str | int, size: int = 100) -> Grid:
        """A grid over two inputs, with each of the others held at its typical training value."""
        across, up = (find_column(self.examples.inputs, name) for name in (across, up))
        if across == up:
            raise ValueError(f"A grid needs two different columns, not {across!r} twice.")
        xs, ys = self._axis(across, size), self._axis(up, size)
        held = {name: value for name, value in self.fill.typical.items() if name not in (across, up)}
        rows = pd.DataFrame({across: np.tile(xs, len(ys)), up: np.repeat(ys, len(xs)), **held})
        return Grid(self.encode(rows), (across, up), xs, ys, held)

    def _axis(self, name: str, size: int) -> Array:
        if name in self.one_hot.categories:
            return np.array(self.one_hot.categories[name], dtype=object)
        low, high = self.examples.inputs[name].min(), self.examples.inputs[name].max()
        margin = 0.05 * (high - low) or 0.5
        return np.linspace(low - margin, high + margin, size)

    def _steps(self, inputs: pd.DataFrame) -> pd.DataFrame:
        return self.scale(self.one_hot(self.fill(inputs)))

    def _dataset(self, rows: Examples) -> Dataset:
        X = self._steps(rows.inputs)
        return Dataset(X.to_numpy(dtype=float), rows.y, tuple(X.columns), tuple(map(spelling, rows.classes)))

    def _inputs(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The input columns of new rows, with the types and spellings that training had."""
        if absent := [name for name in self.fill.typical if name not in rows]:
            raise ValueError(f"The new rows lack the columns {absent}. Give None where a value is unknown.")
        words = self.one_hot.categories
        return pd.DataFrame(
            {
                n: merge_spellings(rows[n], words[n]) if n in words else as_numbers(rows[n])
                for n in self.fill.typical
            }
        )

    def _notes(self, inputs: pd.DataFrame) -> list[str]:
        notes: list[list[str]] = [[] for _ in range(len(inputs))]
        for name, column in inputs.items():
            for i in np.flatnonzero(column.isna()):
                notes[i].append(f"{name} taken as {spelling(self.fill.typical[name])}")
            if name in self.one_hot.categories:
                for i in np.flatnonzero(column.notna() & ~column.isin(self.one_hot.categories[name])):
                    notes[i].append(f"{name} = {column.iloc[i]} was not seen in training")
        return ["; ".join(note) for note in notes]


def as_frame(rows: Any) -> pd.DataFrame:
    one_row = isinstance(rows, pd.Series) or (isinstance(rows, dict) and not any(map(np.ndim, rows.values())))
    frame = pd.DataFrame([rows] if one_row else rows).rename(columns=str)
    if not len(frame):
        raise ValueError("There are no new rows.")
    return frame


def as_numbers(column: pd.Series) -> pd.Series:
    numbers = column if holds_numbers(column) else pd.to_numeric(column, errors="coerce").astype(float)
    if len(words := column[numbers.isna() & column.notna()]):
        raise ValueError(f"{column.name!r} must hold numbers, not {words.iloc[0]!r}.")
    return tidy(numbers)


def prepare(
    table: pd.DataFrame,
    label: str | int = -1,
    inputs: Sequence[str | int] | None = None,
    test_share: float = 0.25,
    seed: int = 0,
) -> Prepared:
    """Choose, split, fill gaps, one-hot and scale. The last three learn from the training rows alone."""
    examples = choose(table, label, inputs)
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
    return Prepared(examples, train, test, fill, one_hot, Scale.fit(one_hot(filled)))
