import numpy as np
import pytest
from answers import assert_recognised, assert_right, assert_solution_equals

from nnlib import Network, cross_entropy_from_scores, sigmoid
from nnlib.exercises.catalogue import named


def test_the_gradient_equals_the_librarys():
    def backpropagated(X, y, w, b):
        network = Network([len(w), 1])
        network.weights, network.biases = [w[:, None]], [[b]]
        (dW,), (db,) = network.gradients(X, y)
        return dW[:, 0], db[0]

    assert_solution_equals("log_loss_gradient", backpropagated)


def test_the_gradient_is_that_of_the_loss():
    exercise = named("log_loss_gradient")
    for X, y, w, b in exercise.inputs:
        z, moves = X @ w + b, 1e-5 * np.vstack([X.T, np.ones(len(X))])
        rises = [cross_entropy_from_scores(y, z + h) - cross_entropy_from_scores(y, z - h) for h in moves]
        assert np.append(*exercise.solution(X, y, w, b)) == pytest.approx(np.divide(rises, 2e-5), abs=1e-7)


def miss(X, y, w, b):
    return 1 / (1 + np.exp(-X.dot(w) - b)) - y


def means(X, misses, m=None):
    return misses @ X / (m or len(X)), misses.sum() / (m or len(X))


def gradient(X, y, w, b):
    return means(X, miss(X, y, w, b))


def of_misses(finish):
    return lambda X, y, w, b: finish(X, miss(X, y, w, b))


def test_right_gradients():
    def row_by_row(X, y, w, b):
        rows = [-(label - sigmoid(x @ w + b)) * np.append(x, 1) for x, label in zip(X, y, strict=True)]
        *dw, db = np.mean(rows, axis=0)
        return [dw, db]

    assert_right("log_loss_gradient", gradient, row_by_row)


def test_wrong_gradients():
    def squared(X, y, w, b):
        p = sigmoid(X @ w + b)
        return means(X, (p - y) * p * (1 - p))

    assert_recognised(
        "log_loss_gradient",
        {
            "sign is flipped": of_misses(lambda X, e: means(X, -e)),
            "sum #both": of_misses(lambda X, e: (e @ X, e.sum())),
            "sum #dw": of_misses(lambda X, e: (e @ X, e.mean())),
            "sum #db": of_misses(lambda X, e: (e @ X / len(e), e.sum())),
            "every label": lambda X, y, w, b: (X.T @ (e := miss(X, y[:, None], w, b)) / len(X), e.mean()),
            "only the gradient": lambda X, y, w, b: epoch()(X, y, w, b, 1, 99),
            "one bias": of_misses(lambda X, e: (e @ X / len(e), e)),
            "weights too": of_misses(lambda X, e: (np.mean(e[:, None] * X), e.mean())),
            "already added": of_misses(lambda X, e: (np.mean(e @ X), e.mean())),
            "number of inputs": of_misses(lambda X, e: means(X, e, X.shape[1])),
            "use the score": lambda X, y, w, b: means(X, X @ w + b - y),
            "0 or 1": lambda X, y, w, b: means(X, (sigmoid(X @ w + b) >= 0.5) - y),
            "cancelled": squared,
            "bias is missing": lambda X, y, w, b: means(X, sigmoid(X @ w) - y),
            "after the sigmoid": lambda X, y, w, b: means(X, sigmoid(X @ w) + b - y),
            "product #no .T": of_misses(lambda X, e: (X @ e / len(e), e.mean())),
            "misfit #X * misses": of_misses(lambda X, e: (np.sum(X * e, axis=0) / len(e), e.mean())),
            "misfit #misses * X": of_misses(lambda X, e: (np.mean(e * X, axis=0), e.mean())),
        },
    )


def chunks(m, size):
    return np.split(np.arange(m), range(size, m, size))


def epoch(batches=chunks, slopes=gradient):
    def answer(X, y, w, b, rate, size):
        for rows in batches(len(y), size):
            dw, db = slopes(X[rows], y[rows], w, b)
            w -= rate * dw
            b -= rate * db
        return w, b

    return answer


def test_right_epochs():
    assert_right("minibatch_epoch", epoch(), lambda *given: list(epoch()(*given)))


def test_wrong_epochs():
    def stale(X, y, w, b, rate, size):
        first = w.copy(), b
        return epoch(slopes=lambda X, y, *_: gradient(X, y, *first))(X, y, w, b, rate, size)

    def by_batch_size(*given):
        return epoch(slopes=of_misses(lambda X, e: means(X, e, given[-1])))(*given)

    assert_recognised(
        "minibatch_epoch",
        {
            "climbing": epoch(slopes=of_misses(lambda X, e: means(X, -e))),
            "whole gradient": lambda X, y, w, b, rate, size: epoch()(X, y, w, b, 1, size),
            "unchanged #b": epoch(slopes=lambda *given: (gradient(*given)[0], 0)),
            "the sum": epoch(slopes=of_misses(lambda X, e: means(X, e, 1))),
            "is divided": by_batch_size,
            "left over": epoch(lambda m, n: [rows for rows in chunks(m, n) if len(rows) == n]),
            "first batch": epoch(lambda m, n: chunks(m, n)[:1]),
            "last batch counts": epoch(lambda m, n: chunks(m, n)[-1:]),
            "Every step uses": epoch(lambda m, n: [np.arange(m)] * len(chunks(m, n))),
            "one step on": epoch(lambda m, n: chunks(m, m)),
            "every row": epoch(lambda m, n: chunks(m, 1)),
            "overlap": epoch(lambda m, n: [np.arange(m)[i : i + n] for i in range(m)]),
            "Where does your slice end": epoch(lambda m, n: [np.arange(m)[i:n] for i in range(0, m, n)]),
            "divides the rows": epoch(lambda m, n: [np.arange(m)[i * n :][:n] for i in range(m // n + 1)]),
            "nearly equal": epoch(lambda m, n: np.array_split(np.arange(m), -(-m // n))),
            "first weights": stale,
        },
    )
