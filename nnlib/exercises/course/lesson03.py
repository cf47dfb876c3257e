"""The perceptron loss and the sigmoid."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.common_mistakes import EVERY_PAIR
from nnlib.exercises.exercise import Exercise


def perceptron_loss(y: Array, scores: Array) -> float:
    wrong = (scores >= 0) != y
    penalties = np.where(wrong, np.abs(scores), 0)
    return penalties.mean()


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def mistaken(y: Array, z: Array) -> Array:
    return (z >= 0) != y


def penalties(y: Array, z: Array) -> Array:
    return mistaken(y, z) * np.abs(z)


EXERCISES = [
    Exercise(
        perceptron_loss,
        inputs=[
            ([1, 0, 1], [4.0, 1.5, -6.0]),
            ([0, 1, 0], [-2.0, 0.5, -3.5]),
            ([0, 0, 1, 1], [2.5, -1.0, -0.5, 3.0]),
            ([0, 1, 1], [3, -2, 1]),
            ([1, 1, 0, 1], [-3.0, -0.25, 7.0, -2.0]),
            ([1, 0, 0, 1, 0, 1, 0], [0.0, 0.0, 0.25, -4.5, -2.0, 1.25, 3.0]),
        ],
        hints=[
            "First find who is wrong: the prediction `scores >= 0` differs from `y`.",
            "`np.abs` drops minus signs, and `np.where(wrong, a, 0)` keeps `a` only where `wrong` is true.",
            "That gives a penalty for each point, many of them 0. Return their `mean`.",
        ],
        mistakes={
            "Those are the separate penalties. Return one number, their mean.": penalties,
            "You average over the wrong points only. Divide by the number of all the points.": (
                lambda y, z: penalties(y, z).sum() / max(1, mistaken(y, z).sum())
            ),
            "You take the mean of the wrong points alone, which is `nan` if there are none. The right "
            "ones count too, as 0.": lambda y, z: np.abs(z[mistaken(y, z)]).mean(),
            "You count the mistakes. Each penalty is the size of its score, not 1.": (
                lambda y, z: mistaken(y, z).sum()
            ),
            "That is the share of points that are wrong. Each penalty is the size of its score.": (
                lambda y, z: mistaken(y, z).mean()
            ),
            "Negative scores keep their sign, and cancel other penalties. A penalty is never below 0.": (
                lambda y, z: np.mean(mistaken(y, z) * z)
            ),
            "You give every point a penalty. One on the right side should have none.": (
                lambda y, z: np.abs(z).mean()
            ),
            "The right points get a penalty, and the wrong ones none. Look at your comparison or sign.": (
                lambda y, z: perceptron_loss(1 - y, z)
            ),
            "Points with label 0 get no penalty. max(0, −yz) needs labels −1 and +1, not 0 and 1.": (
                lambda y, z: np.maximum(0, -y * z).mean()
            ),
            "Points with label 1 get no penalty. They are wrong when their score is negative.": (
                lambda y, z: np.mean(penalties(y, z) * (y == 0))
            ),
            "Right points earn a negative penalty, which hides the mistakes. Theirs should be 0.": (
                lambda y, z: np.mean((1 - 2 * y) * z)
            ),
            "You square the scores. The penalty is their size, |z|.": (
                lambda y, z: np.mean(penalties(y, z) ** 2)
            ),
            EVERY_PAIR: [
                lambda y, z: penalties(y[:, None], z).mean(),
                lambda y, z: penalties(y[:, None], z).sum() / len(y),
            ],
            "You split the scores at 0.5. The boundary is at a score of 0.": (
                lambda y, z: np.mean(((z >= 0.5) != y) * np.abs(z))
            ),
        },
    ),
    Exercise(
        sigmoid,
        inputs=[(2.0,), (0,), ([-3, 0, 1],), ([[0.5, -2.0, 4.0], [-0.25, 9.0, -6.0]],)],
        extremes=[([-1000.0, 1000.0],)],
        hints=[
            "`np.exp(-z)` is e to the power −z, for a number or a whole array.",
            "Divide 1 by the whole of 1 + e⁻ᶻ. Python divides before it adds, so you need brackets.",
        ],
        mistakes={
            "Your curve falls instead of rising: high scores get low outputs. Look at the sign in `exp`.": (
                lambda z: sigmoid(-z)
            ),
            "Python divides before it adds, so the 1 is not in the denominator. Add brackets.": [
                lambda z: 1 + np.exp(-z),
                lambda z: 1 + np.exp(z),
            ],
            "You subtract the exponential in the denominator. It should be added.": (
                lambda z: 1 / (1 - np.exp(-z))
            ),
            "The minus sign is outside `exp`. It belongs inside, on `z`.": lambda z: 1 / (1 - np.exp(z)),
            "The 1 + is missing from the denominator, so your result can pass 1.": np.exp,
            "That is only e⁻ᶻ. Add 1 to it, and divide 1 by the result.": lambda z: np.exp(-z),
            "The 1 + has slipped inside `exp`. Only −z belongs there.": lambda z: 1 / np.exp(1 - z),
            "You multiply e by −z. It should be e to the power −z, which is `np.exp`.": (
                lambda z: 1 / (1 - np.e * z)
            ),
            "Close, but your number is only roughly e. `np.exp` has every digit.": [
                lambda z, e=e: 1 / (1 + e**-z) for e in (2.7, 2.71, 2.72, 2.718)
            ],
            "That is the step, which jumps from 0 to 1. Return the smooth value, without rounding it.": (
                lambda z: np.where(z >= 0, 1, 0)
            ),
        },
    ),
]
