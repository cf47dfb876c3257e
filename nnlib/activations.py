"""What a neuron does to its weighted sum z, each function with its slope beside it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, numbers

quietly = np.errstate(over="ignore")  # far to the left a sigmoid's exp is infinite, and 1 / ∞ is right


@dataclass(frozen=True)
class Activation:
    """A function f(z). Its slope is written in terms of the output a = f(z), which a network already has."""

    name: str
    formula: Callable[[Array], Array] = field(repr=False)
    slope_at_output: Callable[[Array], Array] = field(repr=False)
    alpha: float | None = field(default=None, repr=False)  # of a Leaky ReLU

    @quietly
    def __call__(self, z: ArrayLike) -> Array:
        return self.formula(numbers("z", z, infinite=True))

    def slope(self, z: ArrayLike) -> Array:
        """The derivative f′(z)."""
        return self.slope_at_output(self(z)) * 1.0


def _sigmoid(z: Array) -> Array:
    return 1.0 / (1.0 + np.exp(-z))


def _sigmoid_slope(a: Array) -> Array:
    return a * (1.0 - a)


def _tanh_slope(a: Array) -> Array:
    return 1.0 - a * a


def _relu(z: Array) -> Array:
    return np.maximum(z, 0.0)


def _relu_slope(a: Array) -> Array:
    return a > 0


def _leaky_relu(alpha: float, z: Array) -> Array:
    return np.where(z > 0, z, alpha * z)


def _leaky_relu_slope(alpha: float, a: Array) -> Array:
    return np.where(a > 0, 1.0, alpha)


sigmoid = Activation("sigmoid", _sigmoid, _sigmoid_slope)
tanh = Activation("tanh", np.tanh, _tanh_slope)
relu = Activation("relu", _relu, _relu_slope)
linear = Activation("linear", np.asanyarray, np.ones_like)  # z itself


def leaky_relu(alpha: float = 0.1) -> Activation:
    """The activation that is z on the right of zero and αz on the left."""
    if np.ndim(alpha) or not 0 <= alpha < np.inf:
        raise ValueError(f"alpha must be a number, 0 or more, not {alpha}. Write leaky_relu(alpha)(z)")
    return Activation("leaky_relu", partial(_leaky_relu, alpha), partial(_leaky_relu_slope, alpha), alpha)


ACTIVATIONS = {f.name: f for f in (sigmoid, tanh, relu, leaky_relu(), linear)}


def step(z: ArrayLike) -> Array:
    """1 where z ≥ 0, else 0. It is flat everywhere, so descent cannot train it."""
    return (numbers("z", z, infinite=True) >= 0).astype(int)


def softmax_formula(scores: Array) -> Array:
    """eᶻ / Σ eᶻ along each row."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))  # same result, and exp cannot overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax(scores: ArrayLike) -> Array:
    """Turn one row of scores, or each of many rows, into probabilities that add up to 1. −∞ gets 0."""
    scores = numbers("scores", scores, infinite=True)
    if scores.ndim == 0 or scores.size == 0:
        raise ValueError(f"scores must have shape (k,) or (m, k), not {scores.shape}")
    if scores.ndim > 1 and scores.shape[-1] == 1:
        raise ValueError(
            f"scores has shape {scores.shape}: one score in each row, so every probability would be 1. "
            f"Give one example's scores as a row, of shape ({scores.size},), or use sigmoid for two classes"
        )
    if not np.isfinite(scores.max(axis=-1)).all():
        raise ValueError("scores has a row whose highest score is infinite")
    return softmax_formula(scores)


def likeliest(p: Array) -> Array:
    """Each example's class, from its probability of class 1, (m,), or of every class, (m, k)."""
    return (p >= 0.5).astype(int) if p.ndim == 1 else p.argmax(axis=1)
