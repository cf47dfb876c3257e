"""Error functions: one number for how wrong a model is. Each is a mean over the m examples.

The formulas come first. They take tables of shape (m, k): targets Y, and outputs P or scores Z.
"""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, classes, column, count, paired, shares


def squared_formula(Y: Array, P: Array) -> float:
    """½ (y − ŷ)²"""
    return float(((Y - P) ** 2 / 2).sum() / len(Y))


def entropy_formula(Y: Array, P: Array) -> float:
    """−ln ŷ of the true class."""
    true = Y > 0  # the other classes cost nothing, even where their logarithm is −∞
    with np.errstate(divide="ignore"):
        return float(0 - (Y[true] * np.log(P[true])).sum() / len(Y))  # "0 -" never gives −0.0


def sigmoid_entropy_formula(Y: Array, Z: Array) -> float:
    """−y ln σ(z) − (1 − y) ln(1 − σ(z)), rearranged so that exp only sees negative numbers."""
    return float((np.maximum(Z, 0) - Y * Z + np.log1p(np.exp(-np.abs(Z)))).sum() / len(Y))


def softmax_entropy_formula(Y: Array, Z: Array) -> float:
    """−ln softmax(z) of the true class, which is ln Σ eᶻ − z."""
    Z = Z - Z.max(axis=1, keepdims=True)  # same result, and exp cannot overflow
    others = np.exp(Z)
    others[np.arange(len(Z)), Z.argmax(axis=1)] = 0  # Σ eᶻ is 1 + others, and log1p keeps a tiny loss exact
    return float((np.log1p(others.sum(axis=1)).sum() - (Y * Z).sum()) / len(Y))


def one_hot(labels: ArrayLike, n_classes: int) -> Array:
    """A row for each label, with 1 in the label's column and 0 in the others."""
    return np.eye(count("n_classes", n_classes))[classes("labels", labels, n_classes)]


def squared_error(y: ArrayLike, p: ArrayLike) -> float:
    """½ (y − ŷ)², summed over the outputs."""
    return squared_formula(*paired(y, "p", p, "linear"))


def cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """−ln of the probability given to the true class.

    p is (m, k), even for one example: a flat p is (m,), each example's probability of class 1 of two.
    """
    Y, P = paired(y, "p", p, "softmax")
    shares("p", P)
    if P.shape[1] == 1:
        return entropy_formula(np.hstack([1 - Y, Y]), np.hstack([1 - P, P]))
    if not np.allclose(P.sum(axis=1), 1, atol=0.02):  # room for probabilities typed to two places
        raise ValueError("each row of p must add up to 1; for raw scores use cross_entropy_from_scores")
    return entropy_formula(Y, P)


def cross_entropy_from_scores(y: ArrayLike, scores: ArrayLike) -> float:
    """The same from raw scores, which stays exact where a probability would round to 0 or 1."""
    Y, Z = paired(y, "scores", scores, "softmax")
    return sigmoid_entropy_formula(Y, Z) if Z.shape[1] == 1 else softmax_entropy_formula(Y, Z)


def perceptron_loss(y: ArrayLike, scores: ArrayLike) -> float:
    """|z| for an example on the wrong side of the line, and nothing for one on the right side."""
    z = column("scores", scores)
    sign = 2 * classes("y", y, 2, len(z)) - 1
    return float(np.maximum(0, -sign * z).mean())
