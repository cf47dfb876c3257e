import numpy as np
from answers import assert_recognised, assert_right

import nnlib
from nnlib.exercises.course.lesson13 import momentum_step


def test_squared_radius():
    assert_right("squared_radius", lambda X: np.sum(X * X, axis=1), lambda X: [a * a + b * b for a, b in X])
    assert_recognised(
        "squared_radius",
        {
            "distance itself": lambda X: np.hypot(*X.T),
            "add first": lambda X: (X[:, 0] + X[:, 1]) ** 2,
            "are the squares": np.square,
            "whole table": lambda X: (X * X).sum(),
            "down the columns": lambda X: sum(X * X),
            "first two points": lambda X: X[0] * X[0] + X[1] * X[1],
            "doubles": lambda X: X[:, 0] * 2 + X[:, 1] * 2,
            "Nothing is squared": lambda X: X[:, 0] + X[:, 1],
            "caret #square": lambda X: (X ^ 2).sum(axis=1),
            "multiply": lambda X: (X[:, 0] * X[:, 1]) ** 2,
        },
    )


def test_fewest_units():
    assert_right("fewest_units", lambda: 3.0, lambda: [3])
    assert_recognised(
        "fewest_units",
        {"no hidden": lambda: 0.0, "One unit": lambda: 1.0, "wedge": lambda: [2], "are enough": lambda: 8},
    )


def test_momentum_step_is_the_trainers_rule():
    data, network = nnlib.datasets.blobs(20), nnlib.Network([2, 1])
    trainer, velocity = nnlib.Trainer(network, data.X, data.y, 0.2, momentum=0.8), 0
    for _ in range(3):
        gradient = network.gradients(data.X, data.y)[0][0]
        expected, velocity = momentum_step(network.weights[0], velocity, gradient, 0.2, 0.8)
        trainer.step()
        np.testing.assert_allclose(network.weights[0], expected)


def test_momentum_step():
    def in_place(w, v, g, rate, mu):
        v *= mu
        v += g
        w -= rate * v
        return [w, v]

    assert_right("momentum_step", in_place)
    assert_recognised(
        "momentum_step",
        {
            "by the old velocity": lambda w, v, g, r, m: [w - v * r, g + v * m],
            "gradient alone": lambda w, v, g, r, m: [w - g * r, g + v * m],
            "uphill": lambda w, v, g, r, m: (w + r * (u := g + v * m), u),
            "rate is missing": lambda w, v, g, r, m: (w - (u := g + v * m), u),
            "unchanged #velocity": lambda w, v, g, r, m: (w - r * g - r * m * v, v),
            "never fades": lambda w, v, g, r, m: (w - r * (u := g + v), u),
            "multiplies the gradient": lambda w, v, g, r, m: (w - r * (u := g * m + v), u),
            "whole sum": lambda w, v, g, r, m: (w - r * (u := g * m + v * m), u),
            "1 − momentum": lambda w, v, g, r, m: (w - r * (u := g + m * (v - g)), u),
            "inside it": lambda w, v, g, r, m: (w - (u := g * r + v * m), u),
            "takes the gradient away": lambda w, v, g, r, m: (w + (u := v * m - g * r), u),
        },
    )


def test_best_epoch():
    assert_right("best_epoch", np.argmin, lambda losses: list(losses).index(min(losses)))
    assert_recognised(
        "best_epoch",
        {
            "fixed number": lambda losses: int(np.argmin(np.minimum(losses, 1))),
            "loss itself": min,
            "only lists": lambda losses: losses.index(losses.min()),
            "highest": lambda losses: list(losses).index(max(losses)),
            "too late": lambda losses: list(losses).index(min(losses)) + 1,
            "too early": lambda losses: list(losses).index(min(losses)) - 1,
            "first rise": lambda losses: np.argmax(np.append(np.diff(losses), 1) > 0),
            "last epoch": lambda losses: losses.size - 1,
            "tie": lambda losses: np.flatnonzero(losses == losses.min())[-1],
        },
    )
