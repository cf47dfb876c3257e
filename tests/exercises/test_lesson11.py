import math

import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

from nnlib import Network


def s(z):
    return 1 / (1 + np.exp(-z))


def test_the_bump_is_a_network_of_two_hidden_units():
    def by_network(x, left, right, slope):
        network = Network([1, 2, 1], "sigmoid", output="linear")
        network.weights = [[[slope, slope]], [[1], [-1]]]
        network.biases = [[-slope * left, -slope * right], [0]]
        return network.predict(x[:, None])

    assert_solution_equals("bump", by_network)


def test_right_bumps():
    assert_right(
        "bump",
        lambda x, a, b, k: s(k * (x - a)) + s(k * (b - x)) - 1,
        lambda x, a, b, k: [(math.tanh(k * (v - a) / 2) - math.tanh(k * (v - b) / 2)) / 2 for v in x],
    )


def test_wrong_bumps():
    assert_recognised(
        "bump",
        {
            "staircase": lambda x, a, b, k: s(k * x - k * a) + s(k * x - k * b),
            "upside down": lambda x, a, b, k: s(k * (a - x)) - s(k * (b - x)),
            "stays up": lambda x, a, b, k: s(k * x - k * a),
            "is missing": lambda x, a, b, k: s(x - a) - s(x - b),
            "only `x`": lambda x, a, b, k: s(b - x * k) - s(a - x * k),
            "outside": lambda x, a, b, k: k * s(x - a) - k * s(x - b),
            "−left": lambda x, a, b, k: s(k * (x + a)) - s(k * (x + b)),
            "divide": lambda x, a, b, k: s((x - a) / k) - s((x - b) / k),
            "multiply the two": lambda x, a, b, k: s(k * (x - a)) * (1 - s(k * (x - b))),
            "too high": lambda x, a, b, k: s(k * (x - a)) + s(-k * (x - b)),
            "flipped twice": lambda x, a, b, k: s(k * (x - a)) - s(k * (b - x)),
        },
    )
