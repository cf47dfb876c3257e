"""The perceptron: a weighted sum, a step, and a rule that learns from one mistake at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from nnlib.activations import step
from nnlib.arrays import Array, classes, column, count, examples, numbers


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
    if form not in ("step", "sign") or pick not in ("next", "first"):
        raise ValueError(f'form must be "step" or "sign" and pick "next" or "first", not {form!r}, {pick!r}')
    sign = column("y", y, len(X)) if form == "sign" else 2 * classes("y", y, 2, len(X)) - 1
    if np.any(np.abs(sign) != 1):
        raise ValueError('y must hold only −1 and +1 in the "sign" form')
    if not numbers("learning_rate", learning_rate) > 0:
        raise ValueError(f"learning_rate must be above 0, not {learning_rate}")

    model, row = start, -1
    for _ in range(count("limit", limit, least=0)):
        z = X @ model.w + model.b
        wrong = np.flatnonzero(sign * z <= 0 if form == "sign" else (z >= 0) != (sign > 0))
        if len(wrong) == 0:
            return
        row = int(wrong[np.argmax(wrong > row)] if pick == "next" else wrong[0])
        nudge = learning_rate * sign[row]
        update = Update(row, model, Perceptron(model.w + nudge * X[row], model.b + nudge))
        yield update
        model = update.after
