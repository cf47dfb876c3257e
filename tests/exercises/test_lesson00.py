import statistics

import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals


def test_the_solution_is_each_rows_mean():
    assert_solution_equals("average_scores", lambda X: [statistics.fmean(row) for row in X])


def test_right_averages():
    assert_right(
        "average_scores",
        lambda X: [sum(row) / len(row) for row in X],
        lambda table: np.average(table, axis=-1).astype(np.float32),
        lambda X: X @ np.ones(X.shape[1]) / X.shape[1],
    )


def test_wrong_averages():
    assert_recognised(
        "average_scores",
        {
            "runs on": lambda X: [X[: i + 1].sum() / len(X[0]) for i in range(len(X))],
            "down the columns": lambda X: sum(X) / len(X),
            "whole table": lambda X: X.sum() / X.size,
            "students' totals": lambda X: [sum(row) for row in X],
            "number of students": lambda X: [sum(row) / X.shape[0] for row in X],
            "divide by 2": lambda X: [0.5 * sum(row) for row in X],
            "first two columns": lambda X: (X[:, 0] + X[:, 1]) / 2,
            "fractions": lambda X: [int(np.mean(row)) for row in X],
        },
    )
