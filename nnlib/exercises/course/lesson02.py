"""The perceptron trick, and the loop around it."""

from collections.abc import Callable

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise, Function, Mistakes, each

Line = tuple[Array, float]


def perceptron_step(w: Array, b: float, x: Array, y: int, learning_rate: float) -> Line:
    prediction = 1 if w @ x + b >= 0 else 0
    nudge = learning_rate * (y - prediction)  # 0 if the point was right
    return w + nudge * x, b + nudge


def train_perceptron(w: Array, b: float, X: Array, y: Array, learning_rate: float, epochs: int) -> Line:
    for _ in range(epochs):
        for x, label in zip(X, y):
            # These three lines can also be one call of your perceptron_step.
            prediction = 1 if w @ x + b >= 0 else 0
            w = w + learning_rate * (label - prediction) * x
            b = b + learning_rate * (label - prediction)
    return w, b


def miss(y: int, z: float) -> int:
    """y − ŷ."""
    return y - int(z >= 0)


def wrong_error(error: Callable[[int, float], float]) -> Function:
    """A step with something else in the place of y − ŷ."""

    def step(w: Array, b: float, x: Array, y: int, rate: float) -> Line:
        nudge = rate * error(y, w @ x + b)
        return w + nudge * x, b + nudge

    return step


def wrong_update(update: Function) -> Function:
    """A step that finds y − ŷ, and then does `update(w, b, x, y − ŷ, rate)` with it."""
    return lambda w, b, x, y, rate: update(w, b, x, miss(y, w @ x + b), rate)


def bias_left_out(w: Array, b: float, x: Array, y: int, rate: float) -> Line:
    new_w, nudge = perceptron_step(w, 0, x, y, rate)
    return new_w, b + nudge


def predicts_twice(w: Array, b: float, x: Array, y: int, rate: float) -> Line:
    w = perceptron_step(w, b, x, y, rate)[0]
    return w, perceptron_step(w, b, x, y, rate)[1]


def looped(step: Function) -> Function:
    """The right loop around a wrong step."""

    def train(w: Array, b: float, X: Array, y: Array, rate: float, epochs: int) -> Line:
        for x, label in list(zip(X, y)) * epochs:
            w, b = step(w, b, x, label, rate)
        return w, b

    return train


def visiting(rows: Callable[[list[int], int], list[int]]) -> Function:
    """The right step in a wrong loop, which visits `rows(every row, epochs)`."""

    def train(w: Array, b: float, X: Array, y: Array, rate: float, epochs: int) -> Line:
        order = rows(list(range(len(X))), epochs)
        return train_perceptron(w, b, X[order], y[order], rate, 1)

    return train


def all_at_once(w: Array, b: float, X: Array, y: Array, rate: float, epochs: int) -> Line:
    for _ in range(epochs):
        nudges = rate * (y - (X @ w + b >= 0))
        w, b = w + nudges @ X, b + nudges.sum()
    return w, b


def first_mistake_only(w: Array, b: float, X: Array, y: Array, rate: float, epochs: int) -> Line:
    for _ in range(epochs):
        row = np.argmax(y != (X @ w + b >= 0))
        w, b = perceptron_step(w, b, X[row], y[row], rate)
    return w, b


WRONG_STEPS: Mistakes = {
    "The nudge goes the wrong way. A score that is too low must rise: is it y − ŷ, or ŷ − y?": (
        wrong_error(lambda y, z: -miss(y, z))
    ),
    "A score of exactly 0 should predict 1, but yours predicts 0. Look at your comparison.": (
        wrong_error(lambda y, z: y - int(z > 0))
    ),
    "You use the score, or its sigmoid, where the prediction belongs. Turn it into 0 or 1 first.": [
        wrong_error(lambda y, z: y - z),
        wrong_error(lambda y, z: y - 1 / (1 + np.exp(-z))),
    ],
    "You add the point at every mistake. What should happen when its label is 0?": (
        wrong_error(lambda y, z: abs(miss(y, z)))
    ),
    "Mistakes with label 0 change nothing. Is that case missing, or do you multiply by `y`, not y − ŷ?": (
        wrong_error(lambda y, z: y * miss(y, z))
    ),
    "You nudge even when the point is already right. Only a mistake should change anything.": (
        wrong_error(lambda y, z: 2 * y - 1)
    ),
    "That is the rule for labels −1 and +1. Here `y` is 0 or 1, and multiplying by 0 changes nothing.": (
        wrong_error(lambda y, z: y * (y * z <= 0))
    ),
    "A point with label 1 and a score of exactly 0 is right in the 0/1 form, but you update on it.": (
        wrong_error(lambda y, z: (2 * y - 1) * ((2 * y - 1) * z <= 0))
    ),
    "Your prediction is −1 or +1, but the labels are 0 or 1. Use the step, not the sign.": (
        wrong_error(lambda y, z: y - (1 if z >= 0 else -1))
    ),
    "The bias never moves. It needs its own nudge.": (
        wrong_update(lambda w, b, x, e, rate: (w + rate * e * x, b))
    ),
    "The bias moves the wrong way. It should rise when the score is too low.": (
        wrong_update(lambda w, b, x, e, rate: (w + rate * e * x, b - rate * e))
    ),
    "The weights move the wrong way. Their nudge is added, as the bias's is.": (
        wrong_update(lambda w, b, x, e, rate: (w - rate * e * x, b + rate * e))
    ),
    "The bias moves by a whole 1. Its nudge needs the learning rate too.": (
        wrong_update(lambda w, b, x, e, rate: (w + rate * e * x, b + e))
    ),
    "The weights move by the whole of `x`. The learning rate should scale every nudge.": [
        wrong_update(lambda w, b, x, e, rate: (w + e * x, b + e)),
        wrong_update(lambda w, b, x, e, rate: (w + e * x, b + rate * e)),
    ],
    "Every weight moves by the same amount. Each nudge should be multiplied by that weight's input.": (
        wrong_update(lambda w, b, x, e, rate: (w + rate * e, b + rate * e))
    ),
    "Your score leaves out the bias, so some points are judged wrongly.": bias_left_out,
    "You predict again after changing `w`, so the bias can miss its nudge. Predict once.": predicts_twice,
}

# Halves and quarters are exact in binary, so a score of 0 is 0 however the sum is written.
EXERCISES = [
    Exercise(
        perceptron_step,
        parts=["w", "b"],
        inputs=[
            ([1.0, -2.0], 0.5, [2.0, 3.0], 1, 0.5),
            ([2.0, 1.0], -1.0, [3, -1], 0, 0.25),
            ([1.0, 3.0], -2.0, [4.0, 1.0], 1, 0.5),
            ([-1.0, 0.5], 1.0, [4.0, 2.0], 0, 0.25),
            ([2.0, -1.0], -4.0, [3.0, 2.0], 0, 0.5),
            ([2.0, -1.0], -4.0, [3.0, 2.0], 1, 0.5),
            ([1.0, 0.5], -6.0, [2.0, 3.0], 1, 0.125),
            ([0.5, 1.0], 2.25, [2.0, -3.0], 0, 2.0),
            ([0.5, -1.0, 2.0], 1.5, [1.0, 2.0, -3.0], 1, 0.25),
        ],
        hints=[
            "Work out the score `w @ x + b`, and from it the prediction: 1 if it is 0 or more, else 0.",
            "`y - prediction` is +1, −1 or 0. Multiply it by the learning rate to get the nudge.",
            "The weights gain the nudge times `x`, and the bias gains the nudge itself. Return both.",
        ],
        mistakes={
            **WRONG_STEPS,
            "You return only the changes. Add them to the old `w` and `b`.": (
                wrong_update(lambda w, b, x, e, rate: (rate * e * x, rate * e))
            ),
        },
    ),
    Exercise(
        train_perceptron,
        parts=["w", "b"],
        inputs=[
            ([1.0, -2.0], 0.5, [[2.0, 3.0], [1.0, -1.0], [-2.0, 1.0]], [1, 0, 1], 0.25, 1),
            ([2.0, -1.0], -4.0, [[3.0, 2.0], [1.0, 4.0], [-1.0, 2.0]], [0, 1, 0], 0.5, 2),
            ([1.0, 0.5], -4.0, [[2.0, 4.0], [-1.0, 2.0], [5.0, 1.0]], [1, 0, 1], 0.5, 1),
            ([1.0, 0.5], -4.0, [[3.0, 2.0], [-1.0, 2.0], [8.0, 1.0]], [0, 0, 1], 0.25, 1),
            ([2.0, -1.0], -4.0, [[3.0, 2.0], [4.0, 1.0], [-1.0, 3.0]], [1, 0, 1], 0.25, 3),
            ([0.5, 1.0], -1.0, [[1, 1], [3, 1], [1, 2], [3, 3]], [0, 1, 1, 0], 0.5, 7),
            ([1.0, 2.0], -0.5, [[2.0, 1.0], [-1.0, -3.0], [0.5, 2.0], [-2.0, 0.5]], [1, 0, 1, 0], 0.5, 2),
            (
                [0.5, -1.0, 2.0],
                1.5,
                [[1.0, 2.0, -3.0], [2.0, 0.0, 1.0], [-1.0, 1.0, 2.0], [0.0, 3.0, 1.0], [2.0, 1.0, -1.0]],
                [1, 0, 1, 0, 0],
                0.125,
                4,
            ),
        ],
        hints=[
            "You need two loops: the outer over `range(epochs)`, the inner over the rows.",
            "`for x, label in zip(X, y):` gives each row with its label.",
            "Keep each step's result, as in `w, b = perceptron_step(...)`, and return after both loops.",
        ],
        mistakes={
            "You make only one pass. Is the loop over epochs missing, or is `return` inside it?": (
                visiting(lambda rows, epochs: rows)
            ),
            "You stop after the first row. Is `return` inside the inner loop?": (
                visiting(lambda rows, epochs: rows[:1])
            ),
            "You make one pass too few. `range(epochs)` counts all of them.": (
                visiting(lambda rows, epochs: rows * (epochs - 1))
            ),
            "You make one pass too many. Where does your count of epochs start and stop?": (
                visiting(lambda rows, epochs: rows * (epochs + 1))
            ),
            "You skip the first row. Rows are counted from 0.": (
                visiting(lambda rows, epochs: rows[1:] * epochs)
            ),
            "You skip the last row. `range(len(X))` already stops in the right place.": (
                visiting(lambda rows, epochs: rows[:-1] * epochs)
            ),
            "Only the last row is learnt from. Is the update inside the inner loop?": (
                visiting(lambda rows, epochs: rows[-1:] * epochs)
            ),
            "You repeat each row before moving on. The loop over epochs belongs on the outside.": (
                visiting(lambda rows, epochs: sorted(rows * epochs))
            ),
            "You visit one row in each epoch. An epoch is a pass through all of them.": (
                visiting(lambda rows, epochs: (rows * epochs)[:epochs])
            ),
            "Every step begins from the starting weights. Pass each step's result on to the next.": (
                lambda w, b, X, y, rate, epochs: perceptron_step(w, b, X[-1], y[-1], rate)
            ),
            "You start from zero. Start from the `w` and `b` that you are given.": (
                lambda w, b, X, y, rate, epochs: train_perceptron(0 * w, 0, X, y, rate, epochs)
            ),
            "You judge all the rows with the same weights. Predict each row after the update before it.": (
                all_at_once
            ),
            "You leave the pass at its first mistake. Carry on through the other rows.": first_mistake_only,
            **{sentence: [*map(looped, each(steps))] for sentence, steps in WRONG_STEPS.items()},
        },
    ),
]
