"""The playground's challenges: a feature, the smallest network, momentum, and when to stop."""

from functools import partial

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def squared_radius(X: Array) -> Array:
    return X[:, 0] ** 2 + X[:, 1] ** 2


def fewest_units() -> int:
    return 3  # three lines are the fewest that can close a shape


def momentum_step(
    w: Array, velocity: Array, gradient: Array, learning_rate: float, momentum: float
) -> tuple[Array, Array]:
    velocity = momentum * velocity + gradient
    return w - learning_rate * velocity, velocity


def best_epoch(losses: Array) -> int:
    return int(np.argmin(losses))


def enough_units(units: float) -> str | None:
    if units != round(units):
        return "Count whole units."
    if units < 3:
        return f"{units:g} is too few."
    return None if units == 3 else "Fewer can do it."


def moved(w: Array, velocity: Array, learning_rate: float) -> tuple[Array, Array]:
    return w - learning_rate * velocity, velocity


def first_rise(losses: Array) -> int:
    return next((i for i in range(len(losses) - 1) if losses[i + 1] > losses[i]), len(losses) - 1)


def lowest_below(start: float, losses: Array) -> int:
    return best_epoch(losses) if losses.min() < start else 0


EXERCISES = [
    Exercise(
        squared_radius,
        inputs=[
            ([[3.0, 4.0], [-1.0, 2.0], [0.5, 0.0]],),
            ([[-2.0, -1.5]],),
            ([[1, -2], [3, 0]],),
            ([[0.0, 0.0], [1.0, -3.0], [2.5, 2.0], [-0.5, 1.0], [0.0, -2.0]],),
        ],
        hints=[
            "`X[:, 0]` is the column of x₁, and `X[:, 1]` the column of x₂.",
            "Square each column with `** 2`, then add the two.",
        ],
        mistakes={
            "That is the distance itself. This feature is its square, so it needs no root.": (
                lambda X: np.sqrt(squared_radius(X))
            ),
            "You add first and square afterwards. Each input must be squared by itself.": (
                lambda X: X.sum(axis=1) ** 2
            ),
            "Those are the squares. The two in each row must still be added.": lambda X: X**2,
            "You add up the whole table, but each row needs its own total.": lambda X: np.sum(X**2),
            "You add down the columns, but each row is one point. Which `axis` runs along a row?": (
                lambda X: np.sum(X**2, axis=0)
            ),
            "`X[0]` and `X[1]` are the first two points. The inputs x₁ and x₂ are columns.": (
                lambda X: X[0] ** 2 + X[1] ** 2
            ),
            "`* 2` doubles a number. Which operator squares it?": lambda X: 2 * X.sum(axis=1),
            "Nothing is squared: that is x₁ + x₂, whose contours are straight lines.": lambda X: X.sum(
                axis=1
            ),
            "You multiply the two squares. They should be added.": lambda X: np.prod(X**2, axis=1),
        },
    ),
    Exercise(
        fewest_units,
        rule=enough_units,
        hints=[
            "Point at each hidden unit. Its map has one straight edge.",
            "How many straight fences does it take to close a field?",
        ],
        mistakes={
            "With no hidden unit, x₁ and x₂ can only draw one straight line.": lambda: 0,
            "One unit draws one line, and the output can only choose which side of it is blue.": lambda: 1,
            "Two lines make a wedge or a strip. Either is left open, and takes in part of the ring.": (
                lambda: 2
            ),
            "That many are enough. Take another away, and if it sticks, try New weights.": lambda: 4,
        },
    ),
    Exercise(
        momentum_step,
        parts=["w", "velocity"],
        inputs=[
            ([1.0, -2.0], [0.5, 1.0], [2, -3], 0.1, 0.9),
            ([0.5, 3.0, -1.0], [0.0, 0.0, 0.0], [1.0, -0.5, 4.0], 0.3, 0.8),
            ([2.0, 0.0, -1.5], [-1.0, 2.0, 0.5], [0.5, 1.5, -2.0], 0.05, 0.0),
            ([-1.0, 4.0, 0.5, 2.0], [3.0, -2.0, 1.0, 0.5], [0.0, 1.0, -1.0, 2.5], 0.2, 0.6),
        ],
        hints=[
            "Two lines: first the new velocity, then the new weights.",
            "The new velocity is the old one times `momentum`, plus the gradient.",
            "The weights take a step of gradient descent, with the new velocity in place of the gradient.",
        ],
        mistakes={
            "The weights move by the old velocity. Update the velocity first.": (
                lambda w, v, g, rate, mu: (w - rate * v, mu * v + g)
            ),
            "The weights move by the gradient alone. They should move by the new velocity.": (
                lambda w, v, g, rate, mu: (w - rate * g, mu * v + g)
            ),
            "Your weights go uphill. The velocity adds up gradients, so it points the way that they do.": (
                lambda w, v, g, rate, mu: moved(w, mu * v + g, -rate)
            ),
            "The learning rate is missing from the weights' step.": (
                lambda w, v, g, rate, mu: moved(w, mu * v + g, 1)
            ),
            "Your velocity never fades: the old one must be multiplied by `momentum`.": (
                lambda w, v, g, rate, mu: moved(w, v + g, rate)
            ),
            "`momentum` multiplies the gradient here. It should multiply the old velocity.": (
                lambda w, v, g, rate, mu: moved(w, v + mu * g, rate)
            ),
            "`momentum` multiplies the whole sum here. The new gradient should count in full.": (
                lambda w, v, g, rate, mu: moved(w, mu * (v + g), rate)
            ),
            "You scale the gradient by 1 − momentum, as some books do. In our rule it counts in full.": (
                lambda w, v, g, rate, mu: moved(w, mu * v + (1 - mu) * g, rate)
            ),
            "Your velocity has the learning rate inside it. In our rule, η comes in only when w moves.": [
                lambda w, v, g, rate, mu: moved(w, mu * v + rate * g, 1),
                lambda w, v, g, rate, mu: moved(w, mu * v + rate * g, rate),
            ],
            "Your velocity takes the gradient away, as in some books. Ours adds the gradient itself.": [
                lambda w, v, g, rate, mu: moved(w, mu * v - rate * g, -1),
                lambda w, v, g, rate, mu: moved(w, mu * v - g, -rate),
            ],
        },
    ),
    Exercise(
        best_epoch,
        inputs=[
            ([0.7, 0.5, 0.3, 0.4, 0.9],),
            ([0.8, 0.5, 0.6, 0.45, 0.25, 0.35, 0.7],),
            ([2.9, 1.6, 1.4, 1.35],),
            ([340, 210, 150, 180],),
            ([0.4, 0.5, 0.8, 0.7],),
            ([0.7, 0.2, 0.5, 0.2, 0.6, 0.65],),
        ],
        hints=["You want the place of the smallest loss, not its size.", "Look up `np.argmin`."],
        mistakes={
            "That is the lowest loss itself. Return the epoch at which it happened.": np.min,
            "`losses` is an array, and only lists have `.index`. NumPy has a function for this job.": (
                lambda losses: losses.index(min(losses))
            ),
            "That is the epoch of the highest loss. Lower is better.": np.argmax,
            "You are one too late. `losses[0]` is from before any training, so the position is the epoch.": (
                lambda losses: np.argmin(losses) + 1
            ),
            "You are one too early: the position of the lowest loss is already its epoch.": (
                lambda losses: np.argmin(losses) - 1
            ),
            "You stop at the first rise, but the curve is bumpy, and can fall lower afterwards.": first_rise,
            "You miss the lowest loss when it is large. Does your search start from a fixed number? Start "
            "from the first loss, or from `np.inf`.": [
                partial(lowest_below, start) for start in (1, 10, 100)
            ],
            "That is the last epoch. The validation loss can rise again.": lambda losses: len(losses) - 1,
            "Where two epochs tie, you take the later. Take the earlier.": (
                lambda losses: len(losses) - 1 - np.argmin(losses[::-1])
            ),
        },
    ),
]
