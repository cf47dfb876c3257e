"""Cross-entropy, for two classes and for many."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.common_mistakes import EVERY_PAIR
from nnlib.exercises.exercise import Exercise


def cross_entropy(y: Array, p: Array) -> float:
    losses = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return losses.mean()


def multiclass_cross_entropy(Y: Array, P: Array) -> float:
    losses = -np.sum(Y * np.log(P), axis=1)  # one for each row
    return losses.mean()


def truth(y: Array, p: Array) -> Array:
    """The probability given to each example's own class."""
    return p[y == 1] if y.ndim == 2 else np.where(y == 1, p, 1 - p)


def losses(y: Array, p: Array) -> Array:
    return -np.log(truth(y, p))


IN_BOTH = {
    "Your result is negative. The logarithm of a probability is below 0, so a loss needs a minus sign.": (
        lambda y, p: -losses(y, p).mean()
    ),
    "Those are the examples' own losses. One step is left: make them into one number.": losses,
    "NumPy has no `np.ln`. Its name for the natural logarithm is `np.log`.": (
        lambda y, p: np.ln(p)  # type: ignore[attr-defined]
    ),
    "You used the logarithm to base 10. Which NumPy function is ln?": (
        lambda y, p: losses(y, p).mean() / np.log(10)
    ),
    "You used the logarithm to base 2. Which NumPy function is ln?": (
        lambda y, p: losses(y, p).mean() / np.log(2)
    ),
    "You average the probabilities and then take the logarithm. Each needs its own logarithm first.": (
        lambda y, p: -np.log(truth(y, p).mean())
    ),
    "You pick the right probabilities, but never take their logarithms.": lambda y, p: -truth(y, p).mean(),
    "Only the first example counts. Is `return` inside your loop?": lambda y, p: losses(y, p)[0] / len(y),
    "Only the last example counts. Does your loop add to the total, or replace it?": (
        lambda y, p: losses(y, p)[-1] / len(y)
    ),
}

EXERCISES = [
    Exercise(
        cross_entropy,
        inputs=[
            ([1, 0], [0.8, 0.4]),
            ([1, 1, 0], [0.8, 0.7, 0.1]),
            ([0, 0, 0], [0.3, 0.95, 0.5]),
            ([1, 1, 1, 1], [0.6, 0.2, 0.1, 0.7]),
            ([0, 1, 1, 0, 1], [0.25, 0.02, 0.99, 0.6, 0.45]),
        ],
        hints=[
            "An example's loss is −ln p if its label is 1, and −ln(1 − p) if its label is 0. ln is `np.log`.",
            "`y * np.log(p)` is zero wherever the label is 0. What factor is zero wherever the label is 1?",
            "Work out an array of losses, with a minus sign on both terms, then take its mean.",
        ],
        mistakes={
            **IN_BOTH,
            "Examples with label 0 have no loss in your version. They need a term of their own.": [
                lambda y, p: np.mean(-y * np.log(p)),
                lambda y, p: np.sum(-y * np.log(p)),
            ],
            "You take ln p whatever the label is. When the label is 0, what probability did the truth get?": (
                lambda y, p: np.mean(-np.log(p))
            ),
            "The term for label 0 has the wrong sign. Both terms are subtracted: check your brackets.": (
                lambda y, p: np.mean(-y * np.log(p) + (1 - y) * np.log(1 - p))
            ),
            "The term for label 1 has the wrong sign. Both terms are subtracted.": (
                lambda y, p: np.mean(y * np.log(p) - (1 - y) * np.log(1 - p))
            ),
            "The classes are swapped. `p` is the probability of class 1, so which label goes with ln p?": (
                lambda y, p: cross_entropy(1 - y, p)
            ),
            EVERY_PAIR: [
                lambda y, p: cross_entropy(y[:, None], p),
                lambda y, p: cross_entropy(y[:, None], p) * len(y),
            ],
            "You have 1 − ln p where ln(1 − p) belongs. Subtract before taking the logarithm.": (
                lambda y, p: np.mean(-y * np.log(p) - (1 - y) * (1 - np.log(p)))
            ),
            "`1 - y` needs brackets of its own, or only `y` is multiplied by the logarithm.": (
                lambda y, p: -np.mean(y * np.log(p) + 1 - y * np.log(1 - p))
            ),
        },
    ),
    Exercise(
        multiclass_cross_entropy,
        inputs=[
            ([[0, 1, 0], [1, 0, 0]], [[0.7, 0.2, 0.1], [0.5, 0.1, 0.4]]),
            ([[0, 1], [1, 0], [0, 1]], [[0.2, 0.8], [0.35, 0.65], [0.9, 0.1]]),
            ([[0, 0, 0, 1, 0, 0, 0]], [[0.1, 0.05, 0.3, 0.25, 0.15, 0.07, 0.08]]),
            (
                [[0, 0, 1], [1, 0, 0], [0, 0, 1], [1, 0, 0]],
                [[0.1, 0.3, 0.6], [0.02, 0.9, 0.08], [0.25, 0.4, 0.35], [0.97, 0.02, 0.01]],
            ),
        ],
        hints=[
            "Each row's loss is −ln of one probability: the one in the column where `Y` has its 1.",
            "`Y * np.log(P)` keeps that logarithm in each row, and turns the others into 0.",
            "Add along each row, flip the sign, and take the mean of the m results.",
        ],
        mistakes={
            **IN_BOTH,
            "You take the mean of all m × k entries, zeros included. Add along each row first.": (
                lambda Y, P: np.mean(-Y * np.log(P))
            ),
            "You divide by the number of classes, not of examples. Which `axis` runs along a row?": (
                lambda Y, P: losses(Y, P).sum() / Y.shape[1]
            ),
            "The wrong classes count too in your version. With one-hot rows there is no (1 − y) term.": [
                lambda Y, P: cross_entropy(Y, P) * Y.shape[1],
                cross_entropy,
            ],
            "Every class counts in your version. `Y` must pick out the true class in each row.": (
                lambda Y, P: -np.log(P).sum() / len(P)
            ),
            "You use each row's largest probability. Use the true class's, even when it is small.": (
                lambda Y, P: -np.log(P.max(axis=1)).mean()
            ),
            "You take every label's column from every row, an (m, m) table. Each row needs only its own.": (
                lambda Y, P: -np.log(P[:, Y.argmax(axis=1)]).mean()
            ),
            "Your result is not finite, as happens with the logarithm of 0. Is `Y` inside `np.log`? Only "
            "`P` belongs there.": lambda Y, P: -np.log(Y * P).sum() / len(P),
        },
    ),
]
