"""Cross-entropy, for two classes and for many."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def cross_entropy(y: Array, p: Array) -> float:
    costs = -y * np.log(p) - (1 - y) * np.log(1 - p)
    return costs.mean()


def multiclass_cross_entropy(Y: Array, P: Array) -> float:
    costs = -np.sum(Y * np.log(P), axis=1)  # one for each row
    return costs.mean()


def truth(y: Array, p: Array) -> Array:
    """The probability given to each example's own class."""
    return p[y == 1] if y.ndim == 2 else np.where(y == 1, p, 1 - p)


def costs(y: Array, p: Array) -> Array:
    return -np.log(truth(y, p))


IN_BOTH = {
    "That is the total cost. The error is the mean: the cost of an average example.": (
        lambda y, p: costs(y, p).sum()
    ),
    "Your result is negative. The logarithm of a probability is below 0, so a cost needs a minus sign.": (
        lambda y, p: -costs(y, p).mean()
    ),
    "Two things: you have a total where a mean is wanted, and the minus sign is missing.": (
        lambda y, p: -costs(y, p).sum()
    ),
    "Those are the examples' own costs. One step is left: make them into one number.": costs,
    "NumPy has no `np.ln`. Its name for the natural logarithm is `np.log`.": (
        lambda y, p: np.ln(p)  # type: ignore[attr-defined]
    ),
    "You used the logarithm to base 10. Which NumPy function is ln?": (
        lambda y, p: costs(y, p).mean() / np.log(10)
    ),
    "You used the logarithm to base 2. Which NumPy function is ln?": (
        lambda y, p: costs(y, p).mean() / np.log(2)
    ),
    "You average the probabilities and then take the logarithm. Each needs its own logarithm first.": (
        lambda y, p: -np.log(truth(y, p).mean())
    ),
    "You pick the right probabilities, but never take their logarithms.": lambda y, p: -truth(y, p).mean(),
    "Only the first example counts. Is `return` inside your loop?": lambda y, p: costs(y, p)[0] / len(y),
    "Only the last example counts. Does your loop add to the total, or replace it?": (
        lambda y, p: costs(y, p)[-1] / len(y)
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
            "An example costs −ln p if its label is 1, and −ln(1 − p) if its label is 0. ln is `np.log`.",
            "`y * np.log(p)` is zero wherever the label is 0. What factor is zero wherever the label is 1?",
            "Work out an array of costs, with a minus sign on both terms, then take its mean.",
        ],
        mistakes={
            **IN_BOTH,
            "Examples with label 0 cost nothing in your version. They need a term of their own.": (
                lambda y, p: np.mean(-y * np.log(p))
            ),
            "You never use the labels. When the label is 0, what probability did the truth get?": (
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
            "You have 1 − ln p where ln(1 − p) belongs. Subtract before taking the logarithm.": (
                lambda y, p: np.mean(-y * np.log(p) - (1 - y) * (1 - np.log(p)))
            ),
            "`1 - y` needs brackets of its own, or only `y` is multiplied by the logarithm.": (
                lambda y, p: -np.mean(y * np.log(p) + 1 - y * np.log(1 - p))
            ),
            "`y` and `p` have changed places. Take logarithms of the probabilities, not of the labels.": (
                lambda y, p: cross_entropy(p, y)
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
            "Each row costs −ln of one probability: the one in the column where `Y` has its 1.",
            "`Y * np.log(P)` keeps that logarithm in each row, and turns the others into 0.",
            "Add along each row, flip the sign, and take the mean of the m results.",
        ],
        mistakes={
            **IN_BOTH,
            "You take the mean of all m × k entries, zeros included. Add along each row first.": (
                lambda Y, P: np.mean(-Y * np.log(P))
            ),
            "You divide by the number of classes, not of examples. Which `axis` runs along a row?": (
                lambda Y, P: costs(Y, P).sum() / Y.shape[1]
            ),
            "You charge for the wrong classes too. With one-hot rows there is no (1 − y) term.": (
                lambda Y, P: cross_entropy(Y, P) * Y.shape[1]
            ),
            "That is the two-class formula on every entry. Here only each row's true class counts.": (
                cross_entropy
            ),
            "You never use `Y`. It must pick out the true class in each row.": (
                lambda Y, P: -np.log(P).sum() / len(P)
            ),
            "You use each row's largest probability. Use the true class's, even when it is small.": (
                lambda Y, P: -np.log(P.max(axis=1)).mean()
            ),
            "You take the logarithm of a 0 from `Y`, which is −∞. Only `P` belongs inside `np.log`.": (
                lambda Y, P: -np.log(Y * P).sum() / len(P)
            ),
            "`@` is not the product you want here. Multiply the two tables entry by entry.": (
                lambda Y, P: -np.sum(Y @ np.log(P)) / len(P)
            ),
        },
    ),
]
