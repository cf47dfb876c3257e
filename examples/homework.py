"""Homework: one neuron

These three exercises follow lessons 1 to 5.
"""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises import Exercise


def distances(X: Array, w: Array, b: float) -> Array:
    """The signed distance (m,) of each row of X (m, d) from the boundary w·x + b = 0."""
    return (X @ w + b) / np.sqrt(w @ w)


def odds_to_probability(log_odds: Array) -> Array:
    """The probability p for each number in log_odds, where log_odds = ln(p / (1 − p))."""
    return 1 / (1 + np.exp(-log_odds))


def mean_surprise(P: Array, y: Array) -> float:
    """The mean of −ln(the true class's probability), from probabilities P (m, k) and classes y (m,)."""
    return -np.log(P[np.arange(len(y)), y]).mean()


EXERCISES = [
    Exercise(
        distances,
        inputs=[  # students are shown the first half
            ([[1.0, 2.0], [0.0, -1.0], [3.0, 1.0]], [3.0, 4.0], -2.0),
            ([[2, 0, 1], [-1, 4, 2]], [1, -2, 2], 1),
            ([[0.5, -1.5], [2.0, 2.5], [-4.0, 1.0], [0.0, 0.0]], [-0.6, 1.1], 0.7),
            ([[1.0, 5.0, -2.0, 0.5]], [0.2, 0.1, 0.4, -0.3], -3.0),
        ],
        hints=["Start from the scores.", "Doubling w and b doubles the scores, but moves nothing."],
        mistakes={
            "Those are the scores. Divide them by the length of w.": lambda X, w, b: X @ w + b,
            "You divide by the squared length of w.": lambda X, w, b: (X @ w + b) / (w @ w),
            "You have lost the signs.": lambda X, w, b: abs(distances(X, w, b)),
            "You leave out the bias.": lambda X, w, b: distances(X, w, 0),
        },
    ),
    Exercise(
        odds_to_probability,
        inputs=[([0.0, 2.0, -1.0],), ([3, -2],), ([0.25, -4.5, 1.5, 6.0],), ([-0.7, 0.1],)],
        hints=["Take the exponential of both sides, and solve for p."],
        mistakes={
            "Those are the odds, p / (1 − p). Solve for p.": np.exp,
            "That is 1 − p. Check the sign inside the exponential.": lambda z: 1 / (1 + np.exp(z)),
        },
    ),
    Exercise(
        mean_surprise,
        inputs=[
            ([[0.7, 0.3], [0.4, 0.6], [0.2, 0.8]], [0, 0, 1]),
            ([[0.1, 0.6, 0.3], [0.5, 0.25, 0.25]], [2, 0]),
            ([[0.9, 0.1], [0.35, 0.65], [0.5, 0.5], [0.05, 0.95]], [1, 1, 0, 1]),
            ([[0.2, 0.2, 0.1, 0.5], [0.6, 0.1, 0.1, 0.2]], [3, 1]),
        ],
        hints=["`P[i, y[i]]` is the probability that row i gave to its true class."],
        mistakes={
            "You use each row's largest probability, not the true class's.": lambda P, y: (
                -np.log(P.max(1)).mean()
            ),
            "You use `np.log10`. The course's logarithm is `np.log`.": lambda P, y: (
                mean_surprise(P, y) / np.log(10)
            ),
        },
    ),
]
