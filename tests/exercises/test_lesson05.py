import math

import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

import nnlib


def test_solutions_equal_the_librarys():
    assert_solution_equals("cross_entropy", nnlib.cross_entropy)
    assert_solution_equals("multiclass_cross_entropy", nnlib.cross_entropy)


def shared_rewrites(picked):
    """The mistakes of both exercises, given a way to list the true classes' probabilities."""
    return {
        "sum #total": lambda y, p: -math.log(math.prod(picked(y, p))),
        "is negative": lambda y, p: np.log(picked(y, p)).mean(),
        "negative sum #both": lambda y, p: sum(map(math.log, picked(y, p))),
        "own losses": lambda y, p: [-math.log(q) for q in picked(y, p)],
        "np.ln": lambda y, p: -np.ln(picked(y, p)).mean(),
        "base 10": lambda y, p: -np.log10(picked(y, p)).mean(),
        "base 2": lambda y, p: -np.log2(picked(y, p)).mean(),
        "average the probabilities": lambda y, p: -math.log(sum(picked(y, p)) / len(y)),
        "never take": lambda y, p: -sum(picked(y, p)) / len(y),
        "first example": lambda y, p: -math.log(picked(y, p)[0]) / len(y),
        "last example": lambda y, p: -math.log(picked(y, p)[-1]) / len(y),
    }


def of_two(y, p):
    return [q if label else 1 - q for label, q in zip(y, p, strict=True)]


def of_many(Y, P):
    return [row[list(hot).index(1)] for hot, row in zip(Y, P, strict=True)]


def test_right_cross_entropies():
    assert_right(
        "cross_entropy",
        lambda y, p: -sum(map(math.log, of_two(y, p))) / len(y),
        lambda y, p: -(y @ np.log(p + 1e-9) + (1 - y) @ np.log(1 - p + 1e-9)) / y.size,
        lambda y, p: -np.log(np.prod(p**y * (1 - p) ** (1 - y))) / len(y),
    )


def test_wrong_cross_entropies():
    ln = np.log
    assert_recognised(
        "cross_entropy",
        {
            "every label": lambda y, p: -np.log(np.where(y == 1, p[:, None], 1 - p[:, None])).mean(),
            **shared_rewrites(of_two),
            "have no loss": lambda y, p: -(y @ ln(p)) / len(y),
            "whatever the label": lambda y, p: -ln(p.prod()) / len(p),
            "label 0 has the wrong": lambda y, p: -np.mean(y * ln(p) - (1 - y) * ln(1 - p)),
            "label 1 has the wrong": lambda y, p: np.where(y, ln(p), -ln(1 - p)).mean(),
            "swapped": lambda y, p: -ln(of_two(y, 1 - p)).mean(),
            "1 − ln p": lambda y, p: -np.where(y, ln(p), 1 - ln(p)).mean(),
            "brackets of its own": lambda y, p: -sum(y * ln(p) + 1 - y * ln(1 - p)) / len(y),
            "inf #swapped": lambda y, p: -np.mean(p * ln(y) + (1 - p) * ln(1 - y)),
        },
    )


def test_right_multiclass_cross_entropies():
    assert_right(
        "multiclass_cross_entropy",
        lambda Y, P: -sum(map(math.log, of_many(Y, P))) / len(Y),
        lambda Y, P: -np.log((Y * P).sum(axis=-1)).mean(),
        lambda Y, P: -np.trace(Y @ np.log(P).T) / Y.shape[0],
    )


def test_wrong_multiclass_cross_entropies():
    def both_terms(Y, P):
        return -np.log(np.where(Y, P, 1 - P))

    assert_recognised(
        "multiclass_cross_entropy",
        {
            "from every row": lambda Y, P: -np.mean(Y @ np.log(P).T),
            **shared_rewrites(of_many),
            "zeros included": lambda Y, P: -np.sum(Y * np.log(P)) / Y.size,
            "number of classes": lambda Y, P: -np.sum(Y * np.log(P), axis=0).mean(),
            "wrong classes count": lambda Y, P: both_terms(Y, P).sum(axis=1).mean(),
            "wrong classes count #mean": lambda Y, P: both_terms(Y, P).mean(),
            "Every class counts": lambda Y, P: -np.log(P.prod(axis=1)).mean(),
            "largest": lambda Y, P: np.mean([-math.log(max(row)) for row in P]),
            "not finite": lambda Y, P: -np.sum(P * np.log(Y), axis=1).mean(),
            "product #for *": lambda Y, P: -(Y @ np.log(P)).mean(),
        },
    )
