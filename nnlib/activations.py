"""What a neuron does to its weighted sum z, each function with its slope beside it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from nnlib.arrays import Array, numbers


@dataclass(frozen=True)
class Activation:
    """A function f(z). Its slope is written in terms of the output a = f(z), which a network already has."""

    name: str
    formula: Callable[[Array], Array] = field(repr=False)
    slope_at_output: Callable[[Array], Array] = field(repr=False)

    def __call__(self, z: ArrayLike) -> Array:
        return self.formula(numbers("z", z, infinite=True))

    def slope(self, z: ArrayLike) -> Array:
        """The derivative f′(z)."""
        return self.slope_at_output(self(z)) * 1.0


def _sigmoid(z: Array) -> Array:
    with np.errstate(over="ignore"):  # far to the left exp is infinite, and 1 / ∞ is the right answer
        return 1 / (1 + np.exp(-z))


sigmoid = Activation("sigmoid", _sigmoid, lambda a: a * (1 - a))
tanh = Activation("tanh", np.tanh, lambda a: 1 - a * a)
relu = Activation("relu", lambda z: np.maximum(z, 0.0), lambda a: a > 0)
linear = Activation("linear", lambda z: z, np.ones_like)


def leaky_relu(alpha: float = 0.1) -> Activation:
    """The activation that is z on the right of zero and αz on the left."""
    if not alpha >= 0:
        raise ValueError(f"alpha must be 0 or more, not {alpha}")
    return Activation(
        "leaky_relu", lambda z: np.where(z > 0, z, alpha * z), lambda a: np.where(a > 0, 1.0, alpha)
    )


ACTIVATIONS = {f.name: f for f in (sigmoid, tanh, relu, leaky_relu(), linear)}


def step(z: ArrayLike) -> Array:
    """1 where z ≥ 0, else 0. It is flat everywhere, so descent cannot train it."""
    return (numbers("z", z, infinite=True) >= 0).astype(int)


def softmax_formula(scores: Array) -> Array:
    """`softmax` for scores that are already checked."""
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))  # same result, and exp cannot overflow
    return powers / powers.sum(axis=-1, keepdims=True)


def softmax(scores: ArrayLike) -> Array:
    """Turn one row of scores, or each of many rows, into probabilities that add up to 1."""
    scores = numbers("scores", scores)
    if scores.ndim == 0 or scores.size == 0:
        raise ValueError(f"scores must have shape (k,) or (m, k), not {scores.shape}")
    return softmax_formula(scores)
