import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

import nnlib


def test_solutions_equal_the_librarys():
    assert_solution_equals("relu", nnlib.relu)
    assert_solution_equals("tanh_slope", nnlib.tanh.slope)
    assert_solution_equals("leaky_relu", lambda z, alpha: nnlib.leaky_relu(alpha)(z))


def test_right_answers():
    def in_place(z, alpha=0):
        z = z.astype(float)
        z[z < 0] *= alpha
        return z

    assert_right("relu", in_place, lambda z: (z + abs(z)) / 2, lambda z: z.clip(0).tolist())
    assert_right("leaky_relu", in_place, lambda z, a: np.maximum(z, 0) + a * np.minimum(z, 0))
    assert_right(
        "tanh_slope", lambda z: np.cosh(z) ** -2, lambda z: (np.tanh(z + 1e-5) - np.tanh(z - 1e-5)) / 2e-5
    )


def test_wrong_relus():
    assert_recognised(
        "relu",
        {
            "other way round": lambda z: z * (z < 0),
            "ReLU's slope": lambda z: np.where(z > 0, 1, 0),
            "ReLU's slope, 0 #or equal": lambda z: np.where(z < 0, 0, 1),
            "come out positive": lambda z: np.where(z < 0, -z, z),
            "as an axis": lambda z: z.max(axis=0),
            "whole array": lambda z: max(z.flat),
            "own answer #with 0": lambda z: max(0, *z.flat),
            "drop the negative": lambda z: [v for v in z.flat if v > 0],
            "drop the negative #below 0": lambda z: [v for v in z.flat if not v < 0],
            "ceiling": lambda z: np.minimum(1, z * (z > 0)),
            "unchanged #z": lambda z: z.copy(),
            "integers #stored": lambda z: np.floor(z) * (z > 0),
        },
    )


def test_wrong_tanh_slopes():
    t = np.tanh
    assert_recognised(
        "tanh_slope",
        {
            "square the score": lambda z: (1 - z) * (1 + z),
            "tanh itself": lambda z: np.sinh(z) / np.cosh(z),
            "is missing": lambda z: 1 + t(-z),
            "before taking": lambda z: 1 - t(z * z),
            "the whole of": lambda z: np.square(t(z) - 1),
            "You add": lambda z: t(z) * t(z) + 1,
            "sigmoid's rule": lambda z: t(z) - t(z) ** 2,
            "peaks": lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2,
            "an angle": lambda z: 1 - (np.sin(z) / np.cos(z)) ** 2,
            "doubles": lambda z: 1 - t(z) - t(z),
            "must still": lambda z: t(z) * t(z),
            "caret #square": lambda z: 1 - (t(z) ^ 2),
        },
    )


def test_wrong_leaky_relus():
    assert_recognised(
        "leaky_relu",
        {
            "only while": lambda z, a: np.where(z > a * z, z, a * z),
            "the smaller": lambda z, a: np.where(z < a * z, z, a * z),
            "swapped": lambda z, a: np.where(z < 0, z, a * z),
            "Negative scores become": lambda z, a: np.where(z <= 0, a, z),
            "Negative scores become #below 0": lambda z, a: np.where(z < 0, a, z),
            "floor": lambda z, a: z.clip(a),
            "minus sign": lambda z, a: np.where(z < 0, a * abs(z), z),
            "every score": lambda z, a: a * z,
            "plain ReLU": lambda z, a: z * (z > 0),
            "fixed number": lambda z, a: np.maximum(z / 10, z),
            "fixed number #0.01": lambda z, a: np.maximum(z / 100, z),
            "1 or α": lambda z, a: (z > 0) + a * (z <= 0),
        },
    )
