"""Answers about which it is easy to say something untrue, or nothing of use. Each is typed as in a cell."""

import linecache

import numpy as np
import pytest

from nnlib import sigmoid
from nnlib.exercises import check
from nnlib.exercises.answer_key import answer_key
from nnlib.exercises.catalogue import named
from nnlib.exercises.common_mistakes import EVERY_PAIR


def verdict_on(name, *lines):
    parameters = ", ".join(answer_key(named(name)).parameters)
    source = [f"def {name}({parameters}):\n", *(f"    {line}\n" for line in lines)]
    linecache.cache["<cell>"] = 0, None, source, "<cell>"
    names = {"np": np, "sigmoid": sigmoid, "log_loss_gradient": named("log_loss_gradient").solution}
    exec(compile("".join(source), "<cell>", "exec"), names)
    return check(names[name])


def test_one_trivial_match_names_no_cause_and_the_error_is_shown():
    verdict = verdict_on(
        "descend",
        "path = start",
        "for _ in range(steps):",
        "    path.append(path[-1] - learning_rate * gradient(path[-1]))",
        "return path",
    )
    assert (verdict.status, verdict.cause) == ("wrong", "append")
    assert "AttributeError" in verdict.example
    assert "path.append(" in verdict.example


def test_an_error_is_shown_beside_a_named_mistake_on_another_input():
    verdict = verdict_on("squared_radius", "return X[0] ** 2 + X[1] ** 2")
    assert "first two points" in verdict.cause
    assert "IndexError" in verdict.example


@pytest.mark.parametrize(
    ("name", "like"),
    [
        ("average_scores", "X[:, 0]"),
        ("sigmoid", "z"),
        ("softmax", "scores"),
        ("tanh_slope", "z"),
        ("leaky_relu", "z"),
        ("bump", "x"),
        ("scale_test_rows", "X_test"),
    ],
)
def test_a_result_stored_in_an_array_like_the_input_fails_on_integers(name, like):
    call = f"named({name!r}).solution({', '.join(answer_key(named(name)).parameters)})"
    lines = [
        "from nnlib.exercises.catalogue import named",
        f"out = np.zeros_like({like})",
        f"out[...] = {call}",
    ]
    assert verdict_on(name, *lines, "return out").cause == "integers"


@pytest.mark.parametrize(("start", "status"), [(1, "wrong"), (100, "wrong"), ("np.inf", "correct")])
def test_a_search_for_the_lowest_loss_must_start_high_enough(start, status):
    lines = [f"best, epoch = {start}, 0", "for i, loss in enumerate(losses):"]
    verdict = verdict_on("best_epoch", *lines, "    if loss < best: best, epoch = loss, i", "return epoch")
    assert verdict.status == status
    assert status == "correct" or "fixed number" in verdict.cause


def backward_with(
    dW1="X.T @ d1", db1="d1.sum(0)", dW2="H.T @ d2", db2="d2.sum(0)", d2="P - Y", slope="H - H**2"
):
    forward = "H = sigmoid(X @ W1 + b1); P = sigmoid(H @ W2 + b2)"
    deltas = f"d2 = ({d2}) / len(X); d1 = d2 @ W2.T * ({slope})"
    return verdict_on("backward", forward, deltas, f"return {dW1}, {db1}, {dW2}, {db2}")


@pytest.mark.parametrize(
    ("part", "formula", "cause"),
    [
        ("dW1", "-X.T @ d1", "sign"),
        ("db1", "d1.mean(0)", "divided"),
        ("dW2", "d2.T @ H", "transposed"),
        ("db2", "(P - Y).sum(0)", "sum"),
        ("dW2", "(1 - H).T @ d2", None),
    ],
)
def test_one_wrong_part_of_four(part, formula, cause):
    verdict = backward_with(**{part: formula})
    assert verdict.parts == dict.fromkeys(["dW1", "db1", "dW2", "db2"], "correct") | {part: "wrong"}
    assert verdict.cause == cause
    assert f"{part} = " in verdict.example


def test_of_two_mistakes_the_one_in_the_first_wrong_part_is_named():
    verdict = backward_with(slope="1", db2="d2.mean(0)")
    assert verdict.cause == backward_with(slope="1").cause is not None
    assert verdict.parts == {"dW1": "wrong", "db1": "wrong", "dW2": "correct", "db2": "wrong"}


def test_two_mistakes_in_one_part_are_told_apart_by_a_later_part():
    verdict = backward_with(slope="1", d2="Y - P")
    assert verdict.cause == backward_with(d2="Y - P").cause is not None
    assert "dW2 = " in verdict.example


def test_a_part_is_judged_while_others_are_still_blank():
    right = verdict_on("gate_weights", 'return {"AND": (1, 1, -1.5), "OR": ..., "NOT": ...}')
    assert (right.status, right.cause) == ("wrong", "unfinished")
    assert right.parts == {"AND": "correct", "OR": "not attempted", "NOT": "not attempted"}
    wrong = verdict_on("gate_weights", 'return {"AND": (2, 2, -1), "OR": ..., "NOT": ...}')
    assert "AND is an OR" in wrong.cause


@pytest.mark.parametrize(
    ("name", "line", "cause"),
    [
        (
            "cross_entropy",
            "y = y[:, None]; return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))",
            EVERY_PAIR,
        ),
        ("accuracy", "return np.mean(P.argmax(axis=1) == y.reshape(-1, 1))", EVERY_PAIR),
        ("predict", "return X @ w.reshape(-1, 1) + np.full(len(X), b) >= 0", "broadcast"),
        ("softmax", "return np.exp(scores) / np.exp(scores.sum())", "and then take"),
        ("scale_test_rows", "T = X_test.T; return ((T - T.mean(0)) / T.std(0)).T", "along each row"),
        (
            "scale_test_rows",
            "T = X_train.T; return (X_test - T.mean(0)[:, None]) / T.std(0)[:, None]",
            "each row",
        ),
        ("log_loss_gradient", "return X.T @ (sigmoid(X @ w + b) - y) / len(X)", "one array"),
        ("log_loss_gradient", "return sigmoid(w @ X + b), 0", "product"),
        ("accuracy", "return 0", "constant"),
    ],
)
def test_the_true_cause_is_named(name, line, cause):
    assert cause in verdict_on(name, line).cause


def test_a_slice_that_ends_at_batch_size():
    verdict = verdict_on(
        "minibatch_epoch",
        "for i in range(0, len(X), batch_size):",
        "    dw, db = log_loss_gradient(X[i:batch_size], y[i:batch_size], w, b)",
        "    w, b = w - learning_rate * dw, b - learning_rate * db",
        "return w, b",
    )
    assert "slice end" in verdict.cause


def test_a_slip_that_nobody_foresaw_is_found_one_change_from_the_solution():
    def adam_step(w, g, v, s, t, rate):
        v, s = 0.9 * v + 0.1 * g, 0.99 * s + 0.001 * g**2
        return w - rate * v / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8), v, s

    verdict = check(adam_step)
    assert verdict.cause == "near miss" and "`0.99 * s` in place of `0.999 * s`" in verdict.reason
