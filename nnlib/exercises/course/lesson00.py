"""Start here."""

import numpy as np

from nnlib.arrays import Array
from nnlib.exercises.exercise import Exercise


def average_scores(X: Array) -> Array:
    return X.mean(axis=1)  # axis 1 runs along a row, and each row is a student


EXERCISES = [
    Exercise(
        average_scores,
        inputs=[
            ([[7.0, 6.0], [3.0, 8.0], [9.0, 4.5]],),
            ([[2, 9, 3], [10, 0, 6]],),
            ([[8.0, 1.0, 6.0, 2.5], [0.0, 5.0, 9.0, 9.5], [3.0, 3.0, 7.0, 10.0]],),
            ([[4.0, 9.0, 5.5, 1.0, 7.0, 8.0, 2.0]],),
        ],
        hints=[
            "Each row of `X` is one student, so you want one number for each row.",
            "`X.mean()` averages everything. Its `axis` argument names the direction to average along.",
            "`axis=0` runs down the columns, and `axis=1` runs along the rows.",
        ],
        mistakes={
            "You averaged down the columns, which gives a number for each test, not for each student. "
            "Which `axis` runs along a row?": lambda X: X.mean(axis=0),
            "You averaged the whole table into one number. Which `axis` gives one for each student?": np.mean,
            "Those are the students' totals. An average also divides by the number of scores.": (
                lambda X: X.sum(axis=1)
            ),
            "You divided each total by the number of students, not by the number of scores in a row.": (
                lambda X: X.sum(axis=1) / len(X)
            ),
            "You always divide by 2, but a student may have any number of scores.": (
                lambda X: X.sum(axis=1) / 2
            ),
            "Your total runs on from one student to the next. Start it again for each row.": (
                lambda X: X.sum(axis=1).cumsum() / X.shape[1]
            ),
            "You average only the first two columns, but a student may have any number of scores.": (
                lambda X: X[:, :2].mean(axis=1)
            ),
            "Your averages have lost their fractions. `//` and `int` round down; `/` does not.": (
                lambda X: X.sum(axis=1) // X.shape[1]
            ),
        },
    ),
]
