"""Backpropagation."""

import numpy as np

from nnlib.activations import sigmoid
from nnlib.arrays import Array
from nnlib.exercises.course.lesson08 import layers, table
from nnlib.exercises.exercise import Exercise, Function

Gradients = tuple[Array, Array, Array, Array]


def chain_rule_by_hand() -> dict[str, float]:
    dv = 2 * 15  # E = v², and v is 15
    du = dv * 1  # a sum passes its gradient on unchanged
    db = du * 3  # a product multiplies it by the other input, a
    da = du * 4 + dv * 1  # a reaches E by two paths: through u, and straight into v
    return {"v": dv, "u": du, "b": db, "a": da}


def backward(X: Array, Y: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Gradients:
    H = sigmoid(X @ W1 + b1)
    P = sigmoid(H @ W2 + b2)
    delta2 = (P - Y) / len(X)
    delta1 = (delta2 @ W2.T) * H * (1 - H)
    return X.T @ delta1, delta1.sum(axis=0), H.T @ delta2, delta2.sum(axis=0)


def slopes(v: float, u: float, b: float, a: float) -> Function:
    return lambda: {"v": v, "u": u, "b": b, "a": a}


def slip(
    output: Function = lambda P, Y: (P - Y) / len(Y),
    back: Function = lambda delta2, W2: delta2 @ W2.T,
    slope: Function = lambda H: H * (1 - H),
    bias: Function = lambda delta: delta.sum(axis=0),
) -> Function:
    """The backward pass with one of its steps replaced."""

    def wrong(X: Array, Y: Array, W1: Array, b1: Array, W2: Array, b2: Array) -> Gradients:
        H = sigmoid(X @ W1 + b1)
        delta2 = output(sigmoid(H @ W2 + b2), Y)
        delta1 = back(delta2, W2) * slope(H)
        return X.T @ delta1, bias(delta1), H.T @ delta2, bias(delta2)

    return wrong


EXERCISES = [
    Exercise(
        chain_rule_by_hand,
        hints=[
            "Go forwards first: u = 12 and v = 15. Then start from E and work backwards.",
            "The slope of v² is 2v. A sum passes a gradient on unchanged, and a product multiplies it by its "
            "other input.",
            "`a` is used twice, in u and in v. Find the gradient along each path, and add the two.",
        ],
        mistakes={
            "For `a` you followed only the path through u. It also goes straight into v.": (
                slopes(30, 30, 90, 120)
            ),
            "For `a` you followed only the path straight into v. It also goes through u.": (
                slopes(30, 30, 90, 30)
            ),
            "You multiplied the two paths from `a`. Slopes multiply along a path, but separate paths add.": (
                slopes(30, 30, 90, 3600)
            ),
            "The direct path from `a` has slope 1, but that 1 must still be multiplied by ∂E/∂v.": (
                slopes(30, 30, 90, 121)
            ),
            "For `b` you multiplied by b itself. A product's slope is the value of the other input.": [
                slopes(30, 30, 120, 150),
                slopes(30, 30, 120, 120),
            ],
            "The slope of v² is 2 times v, and you left out the 2.": (slopes(15, 15, 45, 75)),
            "The slope of v² is 2 times v, and you left out the v.": slopes(2, 2, 6, 10),
            "For `v` you give E's value, 225. We want its slope with respect to v.": (
                slopes(225, 225, 675, 1125)
            ),
            "Your forward pass has v = 12, but that is u. Add `a` to it.": slopes(24, 24, 72, 120),
            "You give the slope of a single step. Multiply it by the gradient that arrives from E.": [
                slopes(30, 1, 3, 5),
                slopes(30, 1, 90, 150),
                slopes(30, 30, 3, 5),
                slopes(30, 30, 90, 5),
            ],
            "You give values from the forward pass. We want the slope of E with respect to each.": (
                slopes(15, 12, 4, 3)
            ),
        },
    ),
    Exercise(
        backward,
        parts=["dW1", "db1", "dW2", "db2"],
        inputs=[
            ([[1, 2], [-1, 3], [0, -2], [2, 1]], [[1], [0], [1], [1]], *layers(2, 3, 1)),
            (table(5, 3), [[0.0], [1.0], [0.0], [0.0], [1.0]], *layers(3, 2, 1)),
            (table(2, 5), [[0.0], [1.0]], *layers(5, 4, 1)),
        ],
        hints=[
            "Work from the output back: δ₂ first, then δ₁ from δ₂, then the four gradients from the two δs.",
            "δ₂ is (m, 1) and δ₁ is (m, n). Carry δ₂ back with `@ W2.T`, then `*` the sigmoid's slope.",
            "A weight gradient is the layer's input, transposed, `@` its δ. A bias gradient is δ summed with "
            "`axis=0`. Divide by m once only.",
        ],
        mistakes={
            "You have Y − P, which points downhill. The gradient points uphill, and the update subtracts "
            "it.": slip(output=lambda P, Y: (Y - P) / len(Y)),
            "Your δ₂ includes the output's slope, P(1 − P). That belongs to squared error: under "
            "cross-entropy it cancels.": slip(output=lambda P, Y: (P - Y) * P * (1 - P) / len(Y)),
            "Your δ₁ is missing the slope of the hidden sigmoids.": slip(slope=np.ones_like),
            "You put H through the sigmoid again to find its slope. H is already σ(z).": (
                slip(slope=lambda H: sigmoid(H) * (1 - sigmoid(H)))
            ),
            "The sigmoid's slope has two factors, and you have only H.": slip(slope=lambda H: H),
            "The sigmoid's slope has two factors, and you have only 1 − H.": slip(slope=lambda H: 1 - H),
            "1 − H² is the slope of tanh. These hidden units are sigmoids.": slip(slope=lambda H: 1 - H**2),
            "Your δ₂ reaches the hidden layer without passing through the weights `W2`.": (
                slip(back=lambda delta2, W2: delta2)
            ),
            "Your bias gradients add up the whole of δ. Each unit needs its own total: which `axis`?": (
                slip(bias=np.sum)
            ),
            "`db2` has the right value, but it is a bare number. Like `b2`, it needs shape (1,): which "
            "`axis` do you add along?": slip(
                bias=lambda delta: delta.sum(axis=0 if delta.shape[1] > 1 else None)
            ),
            "Your bias gradients add along each row of δ. The examples run down the columns.": (
                slip(bias=lambda delta: delta.sum(axis=1))
            ),
            "Your bias gradients still have a row for each example. Add those rows up.": (
                slip(bias=lambda delta: delta)
            ),
        },
    ),
]
