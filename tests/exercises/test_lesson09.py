import numpy as np
import pytest
from answers import assert_recognised, assert_right, assert_solution_equals

from nnlib import Network, sigmoid
from nnlib.exercises.course.lesson09 import chain_rule_by_hand


def test_the_chain_rule_agrees_with_nudging():
    def error(v=0.0, u=0.0, b=0.0, a=0.0):
        return ((3 + a) * (4 + b) + u + (3 + a) + v) ** 2

    nudged = {name: (error(**{name: 1e-4}) - error(**{name: -1e-4})) / 2e-4 for name in "vuba"}
    assert chain_rule_by_hand() == pytest.approx(nudged)
    assert_right("chain_rule_by_hand", lambda: nudged)


def test_wrong_chain_rules():
    def chain(top=30, to_b=3, to_a=lambda top: top * 4 + top):
        return lambda: {"a": to_a(top), "b": top * to_b, "u": top, "v": top}

    assert_recognised(
        "chain_rule_by_hand",
        {
            "only the path through u": chain(to_a=lambda top: top * 4),
            "only the path straight": chain(to_a=lambda top: top),
            "multiplied the two": chain(to_a=lambda top: top * 4 * top),
            "has slope 1": chain(to_a=lambda top: top * 4 + 1),
            "b itself #and a": chain(to_b=4, to_a=lambda top: top * 3 + top),
            "b itself": chain(to_b=4),
            "left out the 2": chain(top=15),
            "left out the v": chain(top=2),
            "E's value": chain(top=15**2),
            "that is u": chain(top=2 * 12),
            "single step": lambda: {"a": 4 + 1, "b": 3, "u": 1, "v": 30},
            "single step #one path": lambda: {"a": 4, "b": 3, "u": 1, "v": 30},
            "values from the forward": lambda: {"a": 3, "b": 4, "u": 12, "v": 15},
        },
    )


def by_network(X, Y, W1, b1, W2, b2):
    net = Network([*W1.shape, 1], "sigmoid")
    net.weights, net.biases = [W1, W2], [b1, b2]
    (dW1, dW2), (db1, db2) = net.gradients(X, Y)
    return dW1, db1, dW2, db2


def dividing_last(
    top=lambda p, y: p - y,
    back=lambda d, V: d * V[:, 0],
    slope=lambda h: h - h**2,
    total=lambda d: sum(d),
    table=lambda a, d: np.dot(a.T, d),
    power=1,
):
    def backward(X, Y, W, b, V, c):
        h = sigmoid(X @ W + b)
        d2 = top(sigmoid(h @ V + c), Y)
        d1 = slope(h) * back(d2, V)
        return [part / len(X) ** power for part in (table(X, d1), total(d1), table(h, d2), total(d2))]

    return backward


def test_right_backward_passes():
    def one_at_a_time(X, Y, *parameters):
        each = [by_network(X[[i]], Y[[i]], *parameters) for i in range(len(X))]
        return [np.mean(parts, axis=0).tolist() for parts in zip(*each, strict=True)]

    assert_solution_equals("backward", by_network)
    assert_right("backward", dividing_last(), one_at_a_time)


def test_wrong_backward_passes():
    assert_recognised(
        "backward",
        {
            "slope of tanh": dividing_last(slope=lambda h: (1 - h) * (1 + h)),
            "downhill": dividing_last(top=lambda p, y: y - p),
            "sum #no m": dividing_last(power=0),
            "divided #twice": dividing_last(power=2),
            "squared error": dividing_last(top=lambda p, y: (p - y) * (p - p**2)),
            "missing the slope": dividing_last(slope=lambda h: 1),
            "sigmoid again": dividing_last(slope=sigmoid.slope),
            "only H": dividing_last(slope=lambda h: h),
            "only 1 − H": dividing_last(slope=lambda h: 1 - h),
            "without passing": dividing_last(back=lambda d, V: d),
            "product #no .T": dividing_last(back=np.matmul),
            "divided #biases": dividing_last(total=lambda d: sum(d) / len(d)),
            "whole of δ": dividing_last(total=lambda d: d.sum()),
            "bare number": dividing_last(total=lambda d: sum(d).squeeze()),
            "along each row": dividing_last(total=lambda d: sum(d.T)),
            "still have a row": dividing_last(total=np.array),
            "transposed #weights": dividing_last(table=lambda a, d: (a.T @ d).T),
        },
    )
