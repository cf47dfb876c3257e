"""Accuracy, and the gradient of a softmax layer."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.common_mistakes import EVERY_PAIR
from nnlib.exercises.exercise import Exercise


def accuracy(y: Array, P: Array) -> float:
    predicted = P.argmax(axis=1)
    return np.mean(predicted == y)


def softmax_gradient(X: Array, Y: Array, P: Array) -> tuple[Array, Array]:
    delta = (P - Y) / len(X)
    return X.T @ delta, delta.sum(axis=0)


def from_delta(X: Array, delta: Array) -> tuple[Array, Array]:
    return X.T @ delta / len(X), delta.mean(axis=0)


EXERCISES = [
    Exercise(
        accuracy,
        inputs=[
            ([0, 2, 1], [[0.6, 0.2, 0.1, 0.1], [0.2, 0.25, 0.4, 0.15], [0.1, 0.2, 0.0, 0.7]]),
            ([1, 0, 1, 1, 0], [[0.3, 0.7], [0.9, 0.1], [0.6, 0.4], [0.2, 0.8], [0.55, 0.45]]),
            ([2, 0, 1, 2], [[0.1, 0.2, 0.7], [0.2, 0.5, 0.3], [0.45, 0.2, 0.35], [0.8, 0.15, 0.05]]),
            ([2, 1], [[0.3, 0.3, 0.4], [0.0, 1.0, 0.0]]),
            ([1], [[0.7, 0.2, 0.1]]),
            ([1, 1, 0], [[0.05, 0.9, 0.05], [0.5, 0.2, 0.3], [0.6, 0.3, 0.1]]),
        ],
        hints=[
            "First find each example's predicted class: the column of the largest number in its row.",
            "`P.argmax(axis=1)` does that for every row, and `==` compares the result with `y`.",
            "True counts as 1 and False as 0, so the mean of the comparisons is the share that are right.",
        ],
        mistakes={
            "That is a percentage. Return a share from 0 to 1.": lambda y, P: 100 * accuracy(y, P),
            "That is how many are right. Accuracy is their share of all the examples.": (
                lambda y, P: accuracy(y, P) * len(y)
            ),
            "That is the share that are wrong.": lambda y, P: 1 - accuracy(y, P),
            "`argmax` runs down the columns here, but each example is a row. Which `axis` do you want?": (
                lambda y, P: np.mean(P.argmax(axis=0) == y)
            ),
            "You find the largest entry of the whole table. `argmax` needs an `axis`.": (
                lambda y, P: np.mean(P.argmax() == y)
            ),
            "You compare the labels with the largest probability. You want its position, not its value.": (
                lambda y, P: np.mean(P.max(axis=1) == y)
            ),
            "You pick each row's least likely class.": lambda y, P: accuracy(y, -P),
            EVERY_PAIR: lambda y, P: accuracy(y[:, None], P),
            "You ask for a probability above a half, but among many classes the winner may have less.": (
                lambda y, P: np.mean(P[np.arange(len(y)), y] > 0.5)
            ),
            "That is the average probability of the true class. Each example is either right or wrong.": (
                lambda y, P: np.mean(P[np.arange(len(y)), y])
            ),
            "You divide by the wrong count. There is one example for each row of `P`.": [
                lambda y, P: accuracy(y, P) / P.shape[1],
                lambda y, P: accuracy(y, P) * len(P) / P.shape[1],
            ],
            "You have a True or False for each example. Now turn them into one share.": (
                lambda y, P: P.argmax(axis=1) == y
            ),
        },
    ),
    Exercise(
        softmax_gradient,
        parts=["dW", "db"],
        inputs=[
            ([[2.0, -1.0]], [[0.0, 1.0, 0.0]], [[0.7, 0.2, 0.1]]),
            ([[1, 2, -1, 5], [3, 0, 1, -2]], [[0, 0, 1], [1, 0, 0]], [[0.2, 0.5, 0.3], [0.6, 0.1, 0.3]]),
            (
                [[0.5, -1.0], [2.0, 1.5], [-3.0, 1.0]],
                [[0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]],
                [[0.1, 0.6, 0.2, 0.1], [0.4, 0.3, 0.05, 0.25], [0.0, 1.0, 0.0, 0.0]],
            ),
        ],
        hints=[
            "`P - Y` holds every δ: a row for each example and a column for each class.",
            "`dW` has shape (d, k). Which of `X` (m, d) and `P - Y` (m, k) needs a `.T` to give that?",
            "Divide `X.T @ (P - Y)` by m. For `db`, take the mean of `P - Y` down each column: `axis=0`.",
        ],
        mistakes={
            "The sign is flipped. The gradient points uphill, so it is the prediction minus the label.": (
                lambda X, Y, P: from_delta(X, Y - P)
            ),
            "Your `db` is one number, but each class has its own bias. Do you give an `axis`?": (
                lambda X, Y, P: (X.T @ (P - Y) / len(X), (P - Y).mean())
            ),
            "Your `db` has a number for each example, but needs one for each class. Try the other `axis`.": (
                lambda X, Y, P: (X.T @ (P - Y) / len(X), (P - Y).mean(axis=1))
            ),
            "You multiply by the slope ŷ(1 − ŷ). With cross-entropy that factor cancels.": (
                lambda X, Y, P: from_delta(X, (P - Y) * P * (1 - P))
            ),
            "You divide by the number of inputs. m is the number of examples, which are the rows.": (
                lambda X, Y, P: from_delta(X, (P - Y) * len(X) / X.shape[1])
            ),
            "You divide by the number of classes. m is the number of examples, which are the rows.": (
                lambda X, Y, P: from_delta(X, (P - Y) * len(X) / Y.shape[1])
            ),
        },
    ),
]
