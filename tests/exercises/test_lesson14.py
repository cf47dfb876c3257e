import numpy as np
import pandas as pd
from answers import assert_recognised, assert_right, assert_solution_equals

from nnlib.prepare import Scale


def test_the_solution_equals_the_librarys():
    assert_solution_equals("scale_test_rows", lambda A, B: Scale.fit(pd.DataFrame(A))(pd.DataFrame(B)).values)


def mean(X):
    return sum(X) / len(X)


def spread(X):
    return np.sqrt(mean((X - mean(X)) ** 2))


def test_right_answers():
    assert_right(
        "scale_test_rows",
        lambda A, B: [(row - mean(A)) / spread(A) for row in B],
        lambda A, B: (B - mean(A)) / (spread(A) + 1e-8),
        lambda A, B: np.array([(b - a.mean()) / a.std() for a, b in zip(A.T, B.T, strict=True)]).T,
    )


def test_wrong_answers():
    def pooled(A, B):
        both = np.concatenate([B, A])
        return (B - mean(both)) / spread(both)

    assert_recognised(
        "scale_test_rows",
        {
            "their own mean and spread": lambda A, B: (B - mean(B)) / spread(B),
            "both tables": pooled,
            "spread is the test": lambda A, B: (B - mean(A)) / spread(B),
            "mean is the test": lambda A, B: (B - mean(B)) / spread(A),
            "should come back": lambda A, B: (A - mean(A)) / spread(A),
            "whole table": lambda A, B: (B - np.mean(A)) / np.std(A),
            "share one spread": lambda A, B: (B - mean(A)) / np.std(A),
            "share one mean": lambda A, B: (B - np.mean(A)) / spread(A),
            "along each row": lambda A, B: (B - np.mean(A, 1)) / np.std(A, 1),
            "brackets": lambda A, B: B - mean(A) / spread(A),
            "never divide": lambda A, B: B - mean(A),
            "never take": lambda A, B: B / spread(A),
            "variance": lambda A, B: (B - mean(A)) / spread(A) ** 2,
            "one row fewer": lambda A, B: (B - mean(A)) / pd.DataFrame(A).std().values,
            "smallest and largest": lambda A, B: (B - A.min(0)) / (A.max(0) - A.min(0)),
        },
    )
