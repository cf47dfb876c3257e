"""The perceptron: a weighted sum, a step, and a rule that learns from one mistake at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from nnlib.activations import step
from nnlib.arrays import Array, classes, column, count, examples, numbers, one_of


class Perceptron:
    """Class 1 where w·x + b ≥ 0, and class 0 elsewhere."""

    def __init__(self, w: ArrayLike, b: float = 0.0) -> None:
        self.w = column("w", w).copy()
        self.b = float(column("b", b, 1)[0])

    def __repr__(self) -> str:
        return f"Perceptron(w={self.w.round(4).tolist()}, b={round(self.b, 4)})"

    def scores(self, X: ArrayLike) -> Array:
        return examples(X, len(self.w)) @ self.w + self.b

    def predict(self, X: ArrayLike) -> Array:
        return step(self.scores(X))


def perceptron_trick(model: Perceptron, x: Array, sign: float, learning_rate: float) -> Perceptron:
    """Move the line towards a point x that it gets wrong: add x if its sign is +1, subtract it if −1."""
    w = model.w + learning_rate * sign * x
    b = model.b + learning_rate * sign
    return Perceptron(w, b)


@dataclass(frozen=True)
class Update:
    """One use of the perceptron trick: `before` got this row wrong, and became `after`."""

    row: int
    before: Perceptron
    after: Perceptron


def perceptron_updates(
    start: Perceptron,
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float = 1.0,
    limit: int = 1000,
    form: Literal["step", "sign"] = "step",
    pick: Literal["next", "first"] = "next",
) -> Iterator[Update]:
    """Correct mistakes, one by one, until none is left or `limit` updates are made.

    The "step" form takes labels 0 and 1. The "sign" form takes −1 and +1, and counts every point on the
    line as a mistake. `pick` takes the next mistake, going round the rows, or always the first.
    """
    X = examples(X, len(start.w))
    signs = _signs(y, len(X), one_of("form", form, ("step", "sign")))
    one_of("pick", pick, ("next", "first"))
    if not numbers("learning_rate", learning_rate) > 0:
        raise ValueError(f"learning_rate must be above 0, not {learning_rate}")

    model, row = start, -1
    for _ in range(count("limit", limit, least=0)):
        z = X @ model.w + model.b
        mistakes = np.flatnonzero(signs * z <= 0 if form == "sign" else (z >= 0) != (signs > 0))
        if len(mistakes) == 0:
            return
        later = mistakes[mistakes > row]
        row = int(later[0] if pick == "next" and len(later) else mistakes[0])
        before, model = model, perceptron_trick(model, X[row], signs[row], learning_rate)
        yield Update(row, before, model)


def _signs(y: ArrayLike, rows: int, form: str) -> Array:
    """The labels as −1 and +1."""
    signs = column("y", y, rows) if form == "sign" else 2 * classes("y", y, 2, rows) - 1
    if np.any(np.abs(signs) != 1):
        raise ValueError('y must hold only −1 and +1 in the "sign" form')
    return signs
