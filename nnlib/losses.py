"""Error functions: one number for how wrong a model is. Each is a mean over the examples."""

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, classes, column, count, numbers, shares, targets


def one_hot(labels: ArrayLike, n_classes: int) -> Array:
    """A row for each label, with 1 in the label's column and 0 in the others."""
    return np.eye(count("n_classes", n_classes))[classes("labels", labels, n_classes)]


def _tables(y: ArrayLike, name: str, outputs: ArrayLike, kind: str) -> tuple[Array, Array]:
    """Targets and outputs, both (m, k)."""
    outputs = numbers(name, outputs)
    if outputs.ndim > 2 or outputs.size == 0:
        raise ValueError(f"{name} must have shape (m,) or (m, k), not {outputs.shape}")
    outputs = outputs if outputs.ndim == 2 else outputs.reshape(-1, 1)
    m, k = outputs.shape
    return targets(y, m, k, "sigmoid" if kind == "softmax" and k == 1 else kind), outputs


def squared_error(y: ArrayLike, p: ArrayLike) -> float:
    """½ (y − ŷ)², summed over the outputs."""
    return squared_formula(*_tables(y, "p", p, "linear"))


def cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """−ln of the probability given to the true class.

    p is (m, k), even for one example: a flat p is (m,), each example's probability of class 1 of two.
    """
    Y, P = _tables(y, "p", p, "softmax")
    shares("p", P)
    if P.shape[1] == 1:
        Y, P = np.hstack([1 - Y, Y]), np.hstack([1 - P, P])
    elif not np.allclose(P.sum(axis=1), 1, atol=0.02):  # room for probabilities typed to two places
        raise ValueError("each row of p must add up to 1; for raw scores use cross_entropy_from_scores")
    true = Y > 0  # the other classes cost nothing, even where their logarithm is −∞
    with np.errstate(divide="ignore"):
        return float(np.sum(Y[true] * -np.log(P[true])) / len(Y)) + 0.0


def cross_entropy_from_scores(y: ArrayLike, scores: ArrayLike) -> float:
    """The same from raw scores, which stays exact where a probability would round to 0 or 1."""
    Y, Z = _tables(y, "scores", scores, "softmax")
    return sigmoid_entropy_formula(Y, Z) if Z.shape[1] == 1 else softmax_entropy_formula(Y, Z)


def perceptron_loss(y: ArrayLike, scores: ArrayLike) -> float:
    """|z| for an example on the wrong side of the line, and nothing for one on the right side."""
    z = column("scores", scores)
    sign = 2 * classes("y", y, 2, len(z)) - 1
    return float(np.maximum(0, -sign * z).mean())


# The bare formulas, for (m, k) tables that are already checked.


def squared_formula(Y: Array, P: Array) -> float:
    return float(np.sum((Y - P) ** 2) / (2 * len(Y)))


def sigmoid_entropy_formula(Y: Array, Z: Array) -> float:
    """−y ln σ(z) − (1 − y) ln(1 − σ(z)), rearranged so that exp only sees negative numbers."""
    return float(np.sum(np.maximum(Z, 0) - Y * Z + np.log1p(np.exp(-np.abs(Z)))) / len(Y))


def softmax_entropy_formula(Y: Array, Z: Array) -> float:
    """−ln softmax(z) for the true class, which is ln Σ exp(z) − z."""
    shifted = Z - Z.max(axis=1, keepdims=True)
    others = np.sum(np.exp(shifted) - (shifted == 0), axis=1) + (np.sum(shifted == 0, axis=1) - 1)
    return float((np.sum(np.log1p(others)) - np.sum(Y * shifted)) / len(Y))  # Σ exp is 1 + others
