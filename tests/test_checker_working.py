"""`working` and `progress`: the learner's code in labs, and the lesson's closing line."""

import time

import numpy as np
import pytest

from nnlib.exercises import Exercise, check, progress, working
from nnlib.exercises.catalogue import named
from nnlib.jupyter.remarks import heard

PREDICT = named("predict")
X, w = np.array([[1.0, 2.0], [-3.0, 0.5], [0.0, 0.0]]), np.array([1.0, 1.0])


@pytest.fixture
def remarks():
    lines = []
    token = heard.set(lines)
    yield lines
    heard.reset(token)


def test_the_solution_stands_in_until_the_function_is_right(remarks):
    def predict(X, w, b):
        return X @ w + b > 0

    assert working(predict)(X, w, 0.0).tolist() == [1, 0, 1]
    assert (
        remarks
        == [working(predict).note]
        == ["Running on the course's predict until yours passes its check."]
    )


def test_a_right_function_runs_on_copies_and_its_result_is_converted(remarks):
    def predict(rows, weights, bias):
        answers = [bool(row @ weights + bias >= 0) for row in rows]
        rows[:] = 9
        return answers

    result = working(predict)(X, w, b=0.0)
    assert (result.tolist(), result.dtype) == ([1, 0, 1], np.dtype(int))
    assert X[0].tolist() == [1, 2]
    assert remarks == ["Running on your predict."]


def test_the_learners_own_answer_reaches_the_lab():
    def gate_weights():
        return {"AND": [2, 3, -5], "OR": [3, 2, -2], "NOT": np.array([-2, 0, 0.25])}

    assert working(gate_weights)() == {"AND": (2, 3, -5), "OR": (3, 2, -2), "NOT": (-2, 0, 0.25)}


def test_a_function_is_checked_once_and_not_on_every_frame():
    calls = []

    def predict(X, w, b):
        calls.append(b)
        return X @ w + b >= 0

    for _ in range(5):
        working(predict)(X, w, 0.0)
    assert len(calls) == len(PREDICT.inputs) + 5


def test_checking_again_notices_a_mended_helper():
    def predict(X, w, b):
        return step(X @ w + b)

    step = np.sign
    assert not working(predict).right
    step = np.vectorize(lambda z: z >= 0)
    check(predict)
    assert working(predict).right


def test_a_lab_does_not_run_into_a_loop_that_was_interrupted():
    calls = []

    def predict(X, w, b):
        calls.append(b)
        if len(calls) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(predict)
    working(predict)(X, w, 0.0)
    assert len(calls) == 1


def test_the_solution_fills_in_where_a_right_function_overflows(remarks):
    def softmax(scores):
        return np.exp(scores) / np.exp(scores).sum(axis=-1, keepdims=True)

    assert working(softmax)(np.array([1000.0, 1000.0])).tolist() == [0.5, 0.5]
    assert "fills in" in remarks[-1]


def test_a_slow_function_keeps_only_the_small_inputs(remarks):
    sizes, grid = [], np.ones((1000, 2))

    def predict(X, w, b):
        sizes.append(len(X))
        end = time.thread_time() + len(X) * 1e-4
        while time.thread_time() < end:
            pass
        return X @ w + b >= 0

    for points in [grid] * 5 + [X]:
        assert len(working(predict)(points, w, 0.0)) == len(points)
    assert sizes[len(PREDICT.inputs) :] == [1000, 1000, 3]
    assert "slow" in remarks[-1]


def test_progress_says_which_exercises_are_done():
    def gate_weights(): ...

    def answer():
        return 42

    line = progress(PREDICT.solution, gate_weights, (lambda: 41, Exercise(answer)))
    assert repr(line) == (
        "Exercises done: 1 of 3. `predict` ✓ done; `gate_weights` not attempted; `answer` not right yet."
    )
    assert "<code>predict</code> ✓ done" in line._repr_html_()
