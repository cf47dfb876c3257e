import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

import nnlib


def test_solutions_equal_the_librarys():
    assert_solution_equals("perceptron_loss", nnlib.perceptron_loss)
    assert_solution_equals("sigmoid", nnlib.sigmoid)


def wrong_scores(y, scores, cut=0):
    return [z for label, z in zip(y, scores, strict=True) if (z >= cut) != label]


def total(y, scores, cut=0):
    return sum(map(abs, wrong_scores(y, scores, cut)))


def test_right_answers():
    assert_right(
        "perceptron_loss",
        lambda y, z: total(y, z) / len(y),
        lambda y, z: np.mean(((z > 0) - y) * z),
        lambda y, z: np.maximum(0, (1 - 2 * y) * z).astype(np.float32).mean(),
    )
    assert_right(
        "sigmoid",
        lambda z: np.exp(z) / (np.exp(z) + 1),
        lambda z: (1 + np.e**-z) ** -1,
        lambda z: (1 + np.tanh(z / 2)) / 2,
    )


def test_wrong_losses():
    assert_recognised(
        "perceptron_loss",
        {
            "every label": lambda y, z: np.maximum(0, (1 - 2 * y.reshape(-1, 1)) * z).mean(),
            "sum #total": total,
            "separate": lambda y, z: np.maximum(0, (1 - 2 * y) * z),
            "wrong points only": lambda y, z: total(y, z) / (len(wrong_scores(y, z)) or 1),
            "wrong points alone": lambda y, z: np.mean(np.abs(wrong_scores(y, z))),
            "count the mistakes": lambda y, z: len(wrong_scores(y, z)),
            "share of points": lambda y, z: len(wrong_scores(y, z)) / len(y),
            "keep their sign": lambda y, z: sum(wrong_scores(y, z)) / len(y),
            "every point a": lambda y, z: sum(abs(z)) / len(z),
            "right points get": lambda y, z: np.maximum(0, (2 * y - 1) * z).mean(),
            "label 0 get": lambda y, z: -z[(y == 1) & (z < 0)].sum() / len(y),
            "label 1 get": lambda y, z: z[(y == 0) & (z > 0)].sum() / len(y),
            "negative penalty": lambda y, z: np.where(y, -z, z).mean(),
            "square": lambda y, z: sum(s * s for s in wrong_scores(y, z)) / len(y),
            "at 0.5": lambda y, z: total(y, z, 0.5) / len(y),
            "one truth #if": lambda y, z: np.where(z >= 0 != y, abs(z), 0).mean(),
        },
    )


def test_wrong_sigmoids():
    assert_recognised(
        "sigmoid",
        {
            "falls": lambda z: 1 / (1 + np.e**z),
            "Add brackets": lambda z: 1 / 1 + np.e**-z,
            "subtract": lambda z: np.exp(z) / (np.exp(z) - 1),
            "outside": lambda z: 1 / (1 + -np.exp(z)),
            "is missing": lambda z: 1 / np.exp(-z),
            "only e⁻ᶻ": lambda z: np.e**-z,
            "slipped inside": lambda z: 1 / np.exp(1 + -z),
            "multiply e": lambda z: 1 / (1 + np.exp(1) * -z),
            "roughly e": lambda z: 2.718**z / (1 + 2.718**z),
            "caret #e": lambda z: (np.e ^ -z) + 1,
            "the step": lambda z: nnlib.sigmoid(z) >= 0.5,
        },
    )
