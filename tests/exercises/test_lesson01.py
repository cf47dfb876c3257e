import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

import nnlib
from nnlib.exercises import check
from nnlib.exercises.catalogue import named
from nnlib.exercises.course.lesson01 import gate_weights


def test_predict_equals_the_librarys():
    assert_solution_equals("predict", lambda X, w, b: nnlib.Perceptron(w, b).predict(X))


def test_right_predictions():
    def in_place(X, w, b):
        X = X.astype(float)
        X *= w
        return (X.sum(axis=1) >= -b).astype(np.float32)

    assert_right(
        "predict",
        in_place,
        lambda points, weights, bias: np.dot(points, weights) + bias >= 0,
        lambda X, w, b: [0 if sum(x * w) + b < 0 else 1 for x in X],
    )


def test_wrong_predictions():
    assert_recognised(
        "predict",
        {
            "whole table": lambda X, w, b: int((X @ w).sum() + b >= 0),
            "first only #return in a loop": lambda X, w, b: int(X[0] @ w + b >= 0),
            "first two": lambda X, w, b: X[:, 0] * w[0] + X[:, 1] * w[1] + b >= 0,
            "exactly 0": lambda X, w, b: [1 if np.dot(x, w) + b > 0 else 0 for x in X],
            "bias is missing": lambda X, w, b: (np.dot(X, w) > 0).astype(int),
            "wrong sign": lambda X, w, b: np.where(X.dot(w) - b >= 0, 1, 0),
            "step is missing": lambda X, w, b: [sum(x * w) + b for x in X],
            "wrong way round": lambda X, w, b: np.where(X @ w + b >= 0, 0, 1),
            "0 or less": lambda X, w, b: np.where(X @ w + b > 0, 0, 1),
            "You give −1": lambda X, w, b: 2 * (X @ w + b >= 0) - 1,
            "np.sign": lambda X, w, b: [int(z > 0) - int(z < 0) for z in X @ w + b],
            "with 0.5": lambda X, w, b: (np.dot(X, w) + b > 0.5) * 1,
            "nothing adds up": lambda X, w, b: np.where(w * X + b < 0, 0, 1),
            "once for every input": lambda X, w, b: X @ w + len(w) * b >= 0,
            "product #order": lambda X, w, b: nnlib.step(b + np.matmul(w, X)),
            "one number #int": lambda X, w, b: int(np.dot(X, w) >= -b),
            "one truth #if": lambda X, w, b: 0 if np.dot(X, w) + b < 0 else 1,
        },
    )


def test_another_threshold_is_not_taken_for_a_half():
    verdict = check(lambda X, w, b: X @ w + b >= 1, named("predict"))
    assert verdict.status == "wrong"
    assert verdict.reason not in named("predict").mistakes


def test_the_solutions_gates_work_in_the_librarys_perceptron():
    corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    tables = {
        name: nnlib.Perceptron(w, b).predict(corners).tolist() for name, (*w, b) in gate_weights().items()
    }
    assert tables == {"AND": [0, 0, 0, 1], "OR": [0, 1, 1, 1], "NOT": [1, 1, 0, 0]}


def gates(**changes):
    return lambda: {"NOT": [-2, 0, 0], "OR": [3, 2, -2], "AND": [2, 3, -5]} | changes


def test_right_gates():
    assert_right("gate_weights", gates(), gates(AND=np.array([0.4, 0.4, -0.6])), gates(NOT=(-5, 1, 2)))


def test_wrong_gates():
    assert_recognised(
        "gate_weights",
        {
            "depends on x2": lambda: {"AND": (2, 2, -3), "OR": (2, 2, -1), "NOT": (-2, -3, 1)},
            "AND is an OR": gates(AND=(2, 2, -0.5)),
            "AND is always on": gates(AND=(1, 1, 0)),
            "AND is never on": gates(AND=(0.5, 0.5, -2)),
            "OR is always on": gates(OR=(2, 2, 1)),
            "OR is an AND": gates(OR=(0.5, 0.5, -1)),
            "NOT copies": gates(NOT=(2, 0, -1)),
            "NOT reverses x2": gates(NOT=(0, -2, 1)),
            "NOT is always on": gates(NOT=(0, 0, 0)),
            "NOT is never on": gates(NOT=(-1, -1, -1)),
        },
    )
