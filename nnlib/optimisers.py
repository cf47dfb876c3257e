"""The update rules: how a gradient moves the weights `w`. Each changes `w` in place."""

import numpy as np

from nnlib.arrays import Array


def descend(w: Array, gradient: Array, velocity: Array, learning_rate: float, momentum: float) -> Array:
    """Gradient descent: a step against the gradient. Momentum keeps a share of the steps before it."""
    velocity = momentum * velocity + gradient if momentum else gradient
    w -= learning_rate * velocity
    return velocity


def adam(
    w: Array, gradient: Array, average: Array, square: Array, learning_rate: float, t: int
) -> tuple[Array, Array]:
    """Adam's step number t, from 1: the average gradient, divided by its usual size (Kingma and Ba, 2015)."""
    average = 0.9 * average + 0.1 * gradient
    square = 0.999 * square + 0.001 * gradient**2
    size = np.sqrt(square / (1 - 0.999**t))  # both averages start at 0, so the early ones are scaled up
    w -= learning_rate / (1 - 0.9**t) * average / (size + 1e-8)
    return average, square


def penalty_gradient(w: Array, l1: float | Array, l2: float | Array) -> Array:
    """The gradient of l1·Σ|w| + ½·l2·Σw², which pulls the weights towards 0."""
    return l1 * np.sign(w) + l2 * w
