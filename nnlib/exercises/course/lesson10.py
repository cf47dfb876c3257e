"""ReLU, the slope of tanh, and Leaky ReLU."""

import numpy as np

from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def relu(z: Array) -> Array:
    return np.maximum(z, 0)


def tanh_slope(z: Array) -> Array:
    return 1 - np.tanh(z) ** 2


def leaky_relu(z: Array, alpha: float) -> Array:
    return np.where(z > 0, z, alpha * z)


SCORES = [
    ([-2.0, 0.5, 3.0],),
    ([1.5, 0.0, -0.25, -4.0, 7.5],),
    ([-3.0, -0.5, -1.5, -1.0],),
    ([2, -1, 0, 1],),
    ([[0.75, -1.0, 2.5], [-0.5, 4.0, 0.0]],),
]

EXERCISES = [
    Exercise(
        relu,
        inputs=SCORES,
        hints=[
            "Each entry of the result is the larger of two numbers: that entry of `z`, and 0.",
            "Python's `max` cannot work entry by entry, and `np.max` finds the largest in the whole array.",
            "`np.maximum(a, b)` compares entry by entry, and `b` may be a single number.",
        ],
        mistakes={
            "You keep the negative scores and silence the positive ones. It should be the other way round.": (
                lambda z: np.minimum(z, 0)
            ),
            "That is ReLU's slope, 0 or 1. A positive score should come out as itself.": [
                lambda z: z > 0,
                lambda z: z >= 0,
            ],
            "Negative scores come out positive, as from `abs`. They should become 0.": np.abs,
            "`np.max` finds the largest entry, and reads a 0 after it as an axis. Which function compares "
            "entry by entry?": lambda z: np.max(z, 0),
            "You return the largest entry of the whole array. Each entry needs its own answer.": [
                np.max,
                lambda z: max(0, z.max()),
            ],
            "You drop the negative scores. They should keep their places, as zeros.": [
                lambda z: z[z > 0],
                lambda z: z[z >= 0],
            ],
            "Your outputs stop at 1. ReLU has no ceiling.": lambda z: np.clip(z, 0, 1),
        },
    ),
    Exercise(
        tanh_slope,
        inputs=SCORES,
        hints=[
            "The table gives the slope in terms of the output a. You are given the score z.",
            "First work out the output, `a = np.tanh(z)`.",
            "Square it with `**`, and take that away from 1.",
        ],
        mistakes={
            "You square the score z. It is the output, tanh(z), that should be squared.": lambda z: 1 - z**2,
            "That is tanh itself, not its slope.": np.tanh,
            "The square is missing.": lambda z: 1 - np.tanh(z),
            "You square z before taking tanh. Take tanh first, then square.": lambda z: 1 - np.tanh(z**2),
            "You square the whole of 1 − tanh(z). Only tanh(z) is squared.": lambda z: (1 - np.tanh(z)) ** 2,
            "You add the square to 1, so your slope grows where tanh flattens out.": (
                lambda z: 1 + np.tanh(z) ** 2
            ),
            "a(1 − a) is the sigmoid's rule. tanh has a rule of its own.": (
                lambda z: np.tanh(z) * (1 - np.tanh(z))
            ),
            "That is the slope of the sigmoid, which peaks at 0.25. tanh's peaks at 1.": sigmoid.slope,
            "`np.tan` is the tangent of an angle. You want `np.tanh`.": lambda z: 1 - np.tan(z) ** 2,
            "`* 2` doubles. A square is `** 2`.": lambda z: 1 - np.tanh(z) * 2,
            "That is the square of tanh. It must still be taken away from 1.": lambda z: np.tanh(z) ** 2,
        },
    ),
    Exercise(
        leaky_relu,
        inputs=[
            ([-2.0, 0.5, 3.0], 0.1),
            ([1.5, 0.0, -0.25, -4.0], 0.3),
            ([-3.0, 2.0, -1.5, 0.1], 0.0),
            ([-1.0, 0.5, 3.0, -2.5], 2.0),
            ([2, -1, 0, -15], 0.1),
            ([[0.75, -1.0, 2.5], [-0.5, 4.0, 0.0]], 0.01),
        ],
        hints=[
            "There are two cases: a positive score stays as it is, and any other is multiplied by `alpha`.",
            "`np.where(condition, a, b)` takes from `a` where the condition holds, and from `b` elsewhere.",
            "The condition is `z > 0`.",
        ],
        mistakes={
            "The larger of αz and z is right only while α ≤ 1. Choose by the sign of z.": (
                lambda z, alpha: np.maximum(alpha * z, z)
            ),
            "You take the smaller of αz and z, which for a small α shrinks the positive side.": (
                lambda z, alpha: np.minimum(alpha * z, z)
            ),
            "The two sides are swapped: it is the negative scores that `alpha` multiplies.": (
                lambda z, alpha: np.where(z > 0, alpha * z, z)
            ),
            "Negative scores become `alpha` itself. They should be multiplied by it.": [
                lambda z, alpha: np.where(z > 0, z, alpha),
                lambda z, alpha: np.where(z >= 0, z, alpha),
            ],
            "You use `alpha` as a floor. It is a slope, so it multiplies z.": np.maximum,
            "Negative scores come out positive. They are negative already, so αz needs no minus sign.": (
                lambda z, alpha: leaky_relu(z, -alpha)
            ),
            "You multiply every score by `alpha`. Positive ones should stay as they are.": np.multiply,
            "That is plain ReLU: `alpha` has no effect.": lambda z, alpha: relu(z),
            "Your leak is a fixed number. Use the `alpha` that is passed in.": [
                lambda z, _: leaky_relu(z, 0.1),
                lambda z, _: leaky_relu(z, 0.01),
            ],
            "That is Leaky ReLU's slope, 1 or α. Its output is the slope times z.": (
                lambda z, alpha: np.where(z > 0, 1, alpha)
            ),
        },
    ),
]
