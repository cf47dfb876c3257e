from itertools import cycle, islice, product

import numpy as np
from answers import assert_recognised, assert_right, assert_solution_equals

from nnlib import Perceptron, perceptron_updates


def library_step(w, b, x, y, rate):
    for update in perceptron_updates(Perceptron(w, b), [x], [y], rate, limit=1):
        return update.after.w, update.after.b
    return w, b


def loop(step=library_step, rows=lambda m, epochs: [*range(m)] * epochs):
    def train(w, b, X, y, rate, epochs):
        for i in rows(len(y), epochs):
            w, b = step(w, b, X[i], y[i], rate)
        return w, b

    return train


def by_cases(low=(1, 1), high=(-1, -1), fires=lambda z, y: z >= 0):
    """A step written with `if`: how many nudges w and b get when the score is too low, and too high."""

    def step(w, b, x, y, rate):
        if fires(np.dot(x, w) + b, y) == y:
            return w, b
        for_w, for_b = low if y else high
        return w + for_w * rate * x, b + for_b * rate

    return step


def moved(w, b, x, amount):
    return w + amount * x, b + amount


def error(w, b, x, y):
    return y - np.heaviside(np.dot(x, w) + b, 1)


def asks_twice(w, b, x, y, rate):
    w += rate * error(w, b, x, y) * x
    b += rate * error(w, b, x, y)
    return w, b


WRONG_STEPS = {
    "nudge goes the wrong way": by_cases((-1, -1), (1, 1)),
    "yours predicts 0": by_cases(fires=lambda z, y: z > 0),
    "use the score": lambda w, b, x, y, r: moved(w, b, x, r * (y - sum(w * x) - b)),
    "add the point at every": by_cases(high=(1, 1)),
    "label 0 change nothing": by_cases(high=(0, 0)),
    "already right": by_cases(fires=lambda z, y: not y),
    "rule for labels": lambda w, b, x, y, r: (w, b) if y * (x @ w + b) > 0 else moved(w, b, x, r * y),
    "you update on it": by_cases(fires=lambda z, y: z > 0 if y else z >= 0),
    "not the sign": lambda w, b, x, y, r: moved(w, b, x, r * (y - np.copysign(1, x @ w + b))),
    "bias never moves": by_cases((1, 0), (-1, 0)),
    "bias moves the wrong way": by_cases((1, -1), (-1, 1)),
    "weights move the wrong way": by_cases((-1, 1), (1, -1)),
    "a whole 1": lambda w, b, x, y, r: (library_step(w, b, x, y, r)[0], b + error(w, b, x, y)),
    "whole of `x`": lambda w, b, x, y, r: library_step(w, b, x, y, 1),
    "same amount": lambda w, b, x, y, r: moved(w, b, 1, r * error(w, b, x, y)),
    "leaves out the bias": lambda w, b, x, y, r: moved(w, b, x, r * error(w, 0, x, y)),
    "Predict once": asks_twice,
}


def test_solutions_equal_the_librarys():
    assert_solution_equals("perceptron_step", library_step)
    assert_solution_equals("train_perceptron", loop())


def test_right_answers():
    def in_place(w, b, x, y, rate):
        nudge = rate * error(w, b, x, y)
        for i in range(len(w)):
            w[i] += nudge * x[i]
        return [list(w), b + nudge]

    def stops_early(w, b, X, y, rate, epochs):
        while epochs and any((X @ w + b >= 0) != y):
            (w, b), epochs = loop()(w, b, X, y, rate, 1), epochs - 1
        return w, b

    assert_right("perceptron_step", by_cases(), in_place)
    assert_right("train_perceptron", loop(by_cases()), loop(in_place), stops_early)


def test_wrong_steps():
    assert_recognised(
        "perceptron_step",
        {
            **WRONG_STEPS,
            "only the changes": lambda w, b, x, y, r: moved(0, 0, x, r * error(w, b, x, y)),
            "unchanged #w": by_cases((0, 0), (0, 0)),
        },
    )


def test_wrong_loops():
    def stale_predictions(w, b, X, y, rate, epochs):
        for _ in range(epochs):
            for x, label, prediction in zip(X, y, Perceptron(w, b).predict(X), strict=True):
                w, b = moved(w, b, x, rate * (label - prediction))
        return w, b

    def breaks(w, b, X, y, rate, epochs):
        *_, last = [None, *perceptron_updates(Perceptron(w, b), X, y, rate, epochs, pick="first")]
        return (last.after.w, last.after.b) if last else (w, b)

    def forgets(w, b, X, y, rate, epochs):
        return [library_step(w, b, X[i], y[i], rate) for i in range(len(X))].pop()

    assert_recognised(
        "train_perceptron",
        {
            **{words: loop(step) for words, step in WRONG_STEPS.items()},
            "unchanged #w": loop(rows=lambda m, n: []),
            "only one pass": loop(rows=lambda m, n: range(m)),
            "after the first row": loop(rows=lambda m, n: [0]),
            "too few": loop(rows=lambda m, n: [i for _ in range(1, n) for i in range(m)]),
            "too many": loop(rows=lambda m, n: [i for _ in range(n + 1) for i in range(m)]),
            "skip the first": loop(rows=lambda m, n: [*range(1, m)] * n),
            "skip the last": loop(rows=lambda m, n: [*range(m - 1)] * n),
            "Only the last row": loop(rows=lambda m, n: [m - 1] * n),
            "repeat each row": loop(rows=lambda m, n: [i for i, _ in product(range(m), range(n))]),
            "one row in each": loop(rows=lambda m, n: islice(cycle(range(m)), n)),
            "starting weights": forgets,
            "from zero": lambda w, b, *rest: loop()(np.zeros(len(w)), 0, *rest),
            "same weights": stale_predictions,
            "its first mistake": breaks,
            "misfit #whole of y": lambda w, b, X, y, r, n: [moved(w, b, x, r * error(w, b, x, y)) for x in X][
                -1
            ],
        },
    )
