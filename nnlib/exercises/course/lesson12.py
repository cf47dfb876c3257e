"""Accuracy, and the gradient of a softmax layer."""

import numpy as np

from nnlib.arrays import Array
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
        ],
        hints=[
            "First find each example's predicted class: the column of the largest number in its row.",
            "`P.argmax(axis=1)` does that for every row, and `==` compares the result with `y`.",
            "True counts as 1 and False as 0, so the mean of the comparisons is the share that are right.",
        ],
        mistakes={
            "That is how many are right. Accuracy is their share of all the examples.": (
                lambda y, P: np.sum(P.argmax(axis=1) == y)
            ),
            "That is a percentage. Return a share from 0 to 1.": lambda y, P: 100 * accuracy(y, P),
            "That is the share that are wrong.": lambda y, P: 1 - accuracy(y, P),
            "`argmax` runs down the columns here, but each example is a row. Which `axis` do you want?": (
                lambda y, P: np.mean(P.argmax(axis=0) == y)
            ),
            "Your predictions hardly ever match. `argmax` needs an `axis`, or it searches the whole table.": (
                lambda y, P: np.mean(P.argmax() == y)
            ),
            "You compare the labels with the largest probability. You want its position, not its value.": (
                lambda y, P: np.mean(P.max(axis=1) == y)
            ),
            "You compare the labels with the probabilities. First turn each row into a class.": (
                lambda y, P: np.mean(y == P)
            ),
            "You pick each row's least likely class.": lambda y, P: accuracy(y, -P),
            "You ask for a probability above a half, but among many classes the winner may have less.": (
                lambda y, P: np.mean(P[np.arange(len(y)), y] > 0.5)
            ),
            "That is the average probability of the true class. Each example is either right or wrong.": (
                lambda y, P: np.mean(P[np.arange(len(y)), y])
            ),
            "You divide by the number of entries in `P`. There is one example for each row.": (
                lambda y, P: accuracy(y, P) / P.shape[1]
            ),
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
            (
                [[1.0, 2.0, -1.0, 0.5], [3.0, 0.0, 1.5, -2.0]],
                [[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]],
                [[0.2, 0.5, 0.3], [0.6, 0.1, 0.3]],
            ),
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
            "Both signs are flipped. The gradient points uphill, so it is the prediction minus the label.": (
                lambda X, Y, P: from_delta(X, Y - P)
            ),
            "You add up over the examples. E is a mean, so both results need the 1/m.": (
                lambda X, Y, P: from_delta(X, (P - Y) * len(X))
            ),
            "`db` is right, but `dW` is missing its 1/m: `@` adds up over the examples.": (
                lambda X, Y, P: (X.T @ (P - Y), (P - Y).mean(axis=0))
            ),
            "`dW` is right, but `db` is a sum over the examples. It needs the 1/m too.": (
                lambda X, Y, P: (X.T @ (P - Y) / len(X), (P - Y).sum(axis=0))
            ),
            "Your `db` is one number for the whole table. Each class has its own bias: give an `axis`.": (
                lambda X, Y, P: (X.T @ (P - Y) / len(X), (P - Y).mean())
            ),
            "Your `db` has a number for each example, but needs one for each class. Try the other `axis`.": (
                lambda X, Y, P: (X.T @ (P - Y) / len(X), (P - Y).mean(axis=1))
            ),
            "Your `dW` is on its side. Like `W`, it needs a row for each input, not for each class.": (
                lambda X, Y, P: ((P - Y).T @ X / len(X), (P - Y).mean(axis=0))
            ),
            "The shapes do not fit: `@` has to run over the examples, so `X` needs turning on its side.": (
                lambda X, Y, P: from_delta(X.T, P - Y)
            ),
            "`*` multiplies entry by entry. Adding up over the examples takes a matrix product.": (
                lambda X, Y, P: (X.T * (P - Y) / len(X), (P - Y).mean(axis=0))
            ),
            "`X * delta` pairs each input with one class only. Every pair takes a matrix product, `@`.": (
                lambda X, Y, P: (X * (P - Y) / len(X), (P - Y).mean(axis=0))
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
