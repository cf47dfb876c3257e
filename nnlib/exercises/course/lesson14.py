"""Scaling the test rows as the training rows were scaled."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def scale_test_rows(X_train: Array, X_test: Array) -> Array:
    mean = X_train.mean(axis=0)
    spread = X_train.std(axis=0)
    return (X_test - mean) / spread


def by(rows: Array, source: Array) -> Array:
    return scale_test_rows(source, rows)


EXERCISES = [
    Exercise(
        scale_test_rows,
        inputs=[
            ([[1.0, 10.0], [5.0, 30.0], [1.0, 30.0], [5.0, 10.0]], [[7.0, 25.0], [2.0, 0.0], [4.0, 50.0]]),
            (
                [[39, 3750, -2], [46, 5200, 0], [50, 3400, 7], [41, 4100, 1], [37, 2900, -4]],
                [[52, 6000, 3], [35, 3100, -6]],
            ),
            (
                [[0.5, -1.0], [2.0, 6.0], [-3.0, 1.5], [6.5, 4.0], [0.0, 0.5], [1.0, 9.0]],
                [[8.0, -2.0], [1.0, 3.0], [-4.5, 3.5], [0.0, 12.0], [2.5, 1.0]],
            ),
            ([[2.0, 7.0, 1.0, -5.0], [3.0, 1.0, 8.0, -1.0], [9.0, 2.0, 4.0, -2.5]], [[6.0, 0.0, 5.0, 1.0]]),
        ],
        hints=[
            "Find a mean and a spread for each column, from `X_train` alone.",
            "`axis=0` runs down the rows, so `X_train.mean(axis=0)` has one number for each column.",
            "Take the means away from `X_test`, and divide the whole difference by `X_train.std(axis=0)`.",
        ],
        mistakes={
            "You scale the test rows by their own mean and spread. Which rows did the network learn from?": [
                lambda train, test: by(test, test),
                lambda train, test: (test - test.mean()) / test.std(),
            ],
            "Your mean and spread come from both tables together, so the test rows leak into them.": (
                lambda train, test: by(test, np.vstack([train, test]))
            ),
            "The mean is the training rows', but the spread is the test rows' own.": (
                lambda train, test: (test - train.mean(axis=0)) / test.std(axis=0)
            ),
            "The spread is the training rows', but the mean is the test rows' own.": (
                lambda train, test: (test - test.mean(axis=0)) / train.std(axis=0)
            ),
            "Those are the training rows, scaled. Which table should come back?": (
                lambda train, test: by(train, train)
            ),
            "You use one mean and one spread for the whole table. Each column needs its own: which `axis`?": (
                lambda train, test: (test - train.mean()) / train.std()
            ),
            "Each column has its own mean, but they all share one spread. `std` needs an `axis` too.": (
                lambda train, test: (test - train.mean(axis=0)) / train.std()
            ),
            "Each column has its own spread, but they all share one mean. `mean` needs an `axis` too.": (
                lambda train, test: (test - train.mean()) / train.std(axis=0)
            ),
            "Your means and spreads seem to run along each row. Which `axis` runs down a column?": [
                lambda train, test: (test - train.mean(axis=1)) / train.std(axis=1),
                lambda train, test: (test - train.mean(axis=1)[:, None]) / train.std(axis=1)[:, None],
                lambda train, test: by(test.T, test.T).T,
                lambda train, test: by(test.T, train.T).T,
            ],
            "Only the mean is divided by the spread: division comes before subtraction. Add brackets.": (
                lambda train, test: test - train.mean(axis=0) / train.std(axis=0)
            ),
            "You take the mean away, but never divide by the spread.": (
                lambda train, test: test - train.mean(axis=0)
            ),
            "You divide by the spread, but never take the mean away.": (
                lambda train, test: test / train.std(axis=0)
            ),
            "You divide by the variance, which is the spread squared.": (
                lambda train, test: (test - train.mean(axis=0)) / train.var(axis=0)
            ),
            "Your spread averages over one row fewer than there are (`ddof=1`, as pandas does). "
            "Here it is the plain mean over all of them.": (
                lambda train, test: (test - train.mean(axis=0)) / train.std(axis=0, ddof=1)
            ),
            "You scale by the smallest and largest values. That is another method: use mean and spread.": (
                lambda train, test: (test - train.min(axis=0)) / np.ptp(train, axis=0)
            ),
        },
    ),
]
