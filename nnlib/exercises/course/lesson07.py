"""The gradient of the log loss, and one epoch of mini-batches."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.exercises.common_mistakes import EVERY_PAIR
from nnlib.exercises.exercise import Exercise, Function

Pair = tuple[Array, float]


def log_loss_gradient(X: Array, y: Array, w: Array, b: float) -> Pair:
    misses = sigmoid(X @ w + b) - y
    return X.T @ misses / len(X), misses.mean()


def minibatch_epoch(X: Array, y: Array, w: Array, b: float, learning_rate: float, batch_size: int) -> Pair:
    for first in range(0, len(X), batch_size):
        last = first + batch_size  # a slice may run past the end: that gives the short batch
        dw, db = log_loss_gradient(X[first:last], y[first:last], w, b)
        w = w - learning_rate * dw
        b = b - learning_rate * db
    return w, b


def gradient_with(
    miss: Function = lambda z, y: sigmoid(z) - y,
    dw: Function = lambda X, misses: X.T @ misses / len(X),
    db: Function = np.mean,
) -> Function:
    """The gradient, with some of its three parts replaced."""

    def mistake(X: Array, y: Array, w: Array, b: float) -> Pair:
        misses = miss(X @ w + b, y)
        return dw(X, misses), db(misses)

    return mistake


def every_batch(m: int, size: int) -> list[slice]:
    return [slice(first, first + size) for first in range(0, m, size)]


def epoch_with(
    batches: Callable[[int, int], Iterable[Any]] = every_batch,
    scale: Callable[[int, int, float], tuple[float, float]] = lambda rows, size, rate: (rate, rate),
    stale: bool = False,
) -> Function:
    """An epoch with other batches, other multiples of dw and db, or gradients at the first weights."""

    def mistake(X: Array, y: Array, w: Array, b: float, rate: float, size: int) -> Pair:
        start = w, b
        for rows in batches(len(X), size):
            dw, db = log_loss_gradient(X[rows], y[rows], *(start if stale else (w, b)))
            for_w, for_b = scale(len(X[rows]), size, rate)
            w, b = w - for_w * dw, b - for_b * db
        return w, b

    return mistake


THREE = [[1.0, 2.0], [-1.0, 0.5], [3.0, -2.0]], [1, 0, 0], [0.5, -1.0], 0.3
FOUR = (
    [[0.5, -1.0, 2.0], [1.5, 0.0, -0.5], [-2.0, 1.0, 1.0], [0.0, 3.0, 0.5]],
    [0, 1, 1, 1],
    [1.0, 0.2, -0.6],
    -0.8,
)
FIVE = [[2, 1], [-1, 3], [0, -2], [4, 0], [-3, -1]], [1, 1, 0, 1, 0], [-0.4, 0.7], 1.5

EXERCISES = [
    Exercise(
        log_loss_gradient,
        parts=["dw", "db"],
        inputs=[
            THREE,
            FOUR,
            (*FIVE[:3], 0.0),
            ([[2.0, -1.0, 0.5], [1.0, 3.0, -2.0]], [0, 0], [0.0] * 3, 0.0),
        ],
        hints=[
            "First find every example's miss, ŷ − y, where ŷ is `sigmoid(X @ w + b)`.",
            "`db` is the mean of the misses.",
            "`X.T @ misses` adds up miss × input for each weight. Divide that by the number of rows.",
        ],
        mistakes={
            "The sign is flipped: you give the way downhill. The gradient points uphill, and the update "
            "supplies the minus.": gradient_with(miss=lambda z, y: y - sigmoid(z)),
            "`db` holds a miss for each example. There is one bias, so it should be one number.": (
                gradient_with(db=lambda misses: misses)
            ),
            "`dw` is averaged over the weights too. Each weight needs a slope of its own.": gradient_with(
                dw=lambda X, misses: np.mean(X.T * misses)
            ),
            "`X.T @ misses` has already added up the examples, so its mean runs over the weights. "
            "Divide by m instead.": gradient_with(dw=lambda X, misses: np.mean(X.T @ misses)),
            "You divide by the number of inputs. m is the number of examples: the rows of `X`.": [
                lambda X, y, w, b: tuple(part * len(X) / len(w) for part in log_loss_gradient(X, y, w, b)),
                gradient_with(dw=lambda X, misses: X.T @ misses / X.shape[1]),
            ],
            "You use the score as the prediction. It must go through the sigmoid first.": gradient_with(
                miss=lambda z, y: z - y
            ),
            "Your predictions are 0 or 1, as a perceptron's are. Here ŷ is a probability.": gradient_with(
                miss=lambda z, y: (z >= 0) - y
            ),
            "You multiply by the sigmoid's slope, ŷ(1 − ŷ). With the log loss, that factor cancelled.": (
                gradient_with(miss=lambda z, y: (sigmoid(z) - y) * sigmoid(z) * sigmoid(-z))
            ),
            "The bias is missing from your scores.": lambda X, y, w, b: log_loss_gradient(X, y, w, 0),
            "The bias is added after the sigmoid. It is part of the score, so it belongs inside.": (
                lambda X, y, w, b: log_loss_gradient(X, y - b, w, 0)
            ),
            "You return the new `w` and `b`. This function gives only the gradient.": (
                lambda X, y, w, b: minibatch_epoch(X, y, w, b, 1, len(X))
            ),
            EVERY_PAIR: [
                gradient_with(miss=lambda z, y: sigmoid(z) - y[:, None]),
                gradient_with(miss=lambda z, y: sigmoid(z)[:, None] - y),
            ],
        },
    ),
    Exercise(
        minibatch_epoch,
        parts=["w", "b"],
        inputs=[(*THREE, 0.5, 2), (*FOUR, 0.3, 2), (*FOUR, 0.8, 1), (*FIVE, 0.2, 4), (*FOUR, 2.0, 10)],
        hints=[
            "`range(0, len(X), batch_size)` counts the first row of each batch.",
            "`X[first : first + batch_size]` is one batch, even at the end. Slice `y` the same way.",
            "Inside the loop, get the batch's gradient and update both `w` and `b`. Return after the loop.",
        ],
        mistakes={
            "You are climbing. The gradient points uphill, so which way should a step go?": epoch_with(
                scale=lambda rows, size, rate: (-rate, -rate)
            ),
            "You step by the whole gradient. `learning_rate` should scale it.": [
                epoch_with(scale=lambda rows, size, rate: (1, 1)),
                epoch_with(scale=lambda rows, size, rate: (rate, 1)),
            ],
            "Each step uses the sum over its batch. It should use the mean.": epoch_with(
                scale=lambda rows, size, rate: (rate * rows, rate * rows)
            ),
            "The short batch is divided by `batch_size`. Its mean is over the rows that it has.": epoch_with(
                scale=lambda rows, size, rate: (rate * rows / size, rate * rows / size)
            ),
            "You drop the rows left over at the end. They make a last, short batch.": epoch_with(
                lambda m, size: every_batch(m, size)[: m // size]
            ),
            "Only the first batch is used. Is `return` inside the loop, or does your slice never move on?": [
                epoch_with(lambda m, size: [slice(size)]),
                epoch_with(lambda m, size: [slice(size) for _ in every_batch(m, size)]),
            ],
            "Only the last batch counts. Is each update inside the loop, and built on the one before?": (
                epoch_with(lambda m, size: every_batch(m, size)[-1:])
            ),
            "Every step uses all the rows. Give the gradient only this batch of `X` and `y`.": epoch_with(
                lambda m, size: [slice(m) for _ in every_batch(m, size)]
            ),
            "You take one step on all the rows. Take a step for each batch.": epoch_with(
                lambda m, size: [slice(m)]
            ),
            "You take a step for every row, whatever `batch_size` is.": epoch_with(
                lambda m, size: every_batch(m, 1)
            ),
            "Your batches overlap: each starts one row after the last. It should start `batch_size` later.": (
                epoch_with(lambda m, size: [slice(first, first + size) for first in range(m)])
            ),
            "Your batches are made nearly equal. Each has `batch_size` rows, and only the last may be "
            "short.": epoch_with(lambda m, size: np.array_split(range(m), len(every_batch(m, size)))),
            "When `batch_size` divides the rows exactly, your last batch is empty, and its mean is `nan`.": (
                epoch_with(lambda m, size: every_batch(m + 1, size))
            ),
            "Every batch after the first seems to be empty, and the mean of nothing is `nan`. Where does "
            "your slice end? It should end `batch_size` after it starts.": (
                epoch_with(lambda m, size: [slice(first, size) for first in range(0, m, size)])
            ),
            "Every gradient is taken at the first weights. Each batch should see the latest ones.": (
                epoch_with(stale=True)
            ),
        },
    ),
]
