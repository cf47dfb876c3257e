import numpy as np
from answers import assert_recognised, assert_right

from nnlib import Network, datasets, one_hot
from nnlib.exercises.course.lesson12 import softmax_gradient


def test_the_gradient_is_the_librarys():
    data, layer = datasets.blobs(20, n_classes=3), Network([2, 3])
    (dW,), (db,) = layer.gradients(data.X, data.y)
    ours = softmax_gradient(data.X, one_hot(data.y, 3), layer.predict_proba(data.X))
    np.testing.assert_allclose(np.vstack(ours), np.vstack([dW, db]))


def hits(y, P):
    return [list(row).index(max(row)) == label for label, row in zip(y, P, strict=True)]


def test_right_answers():
    assert_right(
        "accuracy", lambda y, P: sum(hits(y, P)) / len(y), lambda y, P: 1 - np.mean(P.argmax(-1) != y)
    )
    assert_right(
        "softmax_gradient",
        lambda X, Y, P: [sum(map(np.outer, X, P - Y, strict=True)) / len(X), list(sum(P - Y) / len(X))],
        lambda X, Y, P: (-((Y - P).T @ X).T / len(Y), P.mean(0) - Y.mean(0)),
    )


def test_wrong_accuracies():
    def of_truth(y, P):
        return np.array([row[label] for label, row in zip(y, P, strict=True)])

    assert_recognised(
        "accuracy",
        {
            "every label": lambda y, P: np.mean(P.argmax(axis=1, keepdims=True) == y),
            "how many": lambda y, P: hits(y, P).count(True),
            "percentage": lambda y, P: sum(hits(y, P)) * 100 / len(y),
            "are wrong": lambda y, P: np.mean(np.argmax(P, 1) != y),
            "down the columns": lambda y, P: (np.argmax(P, 0) == y).mean(),
            "whole table": lambda y, P: sum(y == np.argmax(P)) / len(y),
            "its position": lambda y, P: sum(y == np.max(P, 1)) / len(y),
            "misfit #y == P": lambda y, P: (y == P).mean(),
            "least likely": lambda y, P: np.mean(P.argmin(1) == y),
            "above a half": lambda y, P: np.mean(of_truth(y, P) >= 0.5),
            "average probability": lambda y, P: of_truth(y, P).mean(),
            "wrong count": lambda y, P: sum(hits(y, P)) / P.size,
            "True or False": hits,
        },
    )


def test_wrong_gradients():
    def given(rule):
        return lambda X, Y, P: rule(X, P - Y, len(X))

    def sloped(X, Y, P):
        D = (P - Y) * (P - P**2) / len(X)
        return X.T.dot(D), sum(D)

    assert_recognised(
        "softmax_gradient",
        {
            "sign is flipped": given(lambda X, D, m: (-X.T @ D / m, -sum(D) / m)),
            "sum #both": given(lambda X, D, m: (X.T @ D, sum(D))),
            "sum #dW": given(lambda X, D, m: (X.T @ D, sum(D) / m)),
            "sum #db": given(lambda X, D, m: (X.T @ D / m, sum(D))),
            "own bias": given(lambda X, D, m: (X.T @ D / m, D.sum() / m)),
            "other `axis`": given(lambda X, D, m: (X.T @ D / m, D.sum(1) / m)),
            "transposed #dW": given(lambda X, D, m: (D.T.dot(X) / m, sum(D) / m)),
            "product #no .T": given(lambda X, D, m: (X @ D / m, sum(D) / m)),
            "misfit #X.T * delta": given(lambda X, D, m: (X.T * D / m, sum(D) / m)),
            "misfit #X * delta": given(lambda X, D, m: (X * D, sum(D))),
            "cancels": sloped,
            "number of inputs": given(lambda X, D, m: (X.T @ D / len(X[0]), sum(D) / len(X[0]))),
            "number of classes": given(lambda X, D, m: (X.T @ D / len(D[0]), sum(D) / len(D[0]))),
        },
    )
