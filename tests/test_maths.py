"""The maths against finite differences and scikit-learn, and what it does with awkward input."""

import copy

import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model, metrics

import nnlib
from nnlib import Network, Perceptron, datasets, perceptron_updates, train
from nnlib.activations import ACTIVATIONS

HEADS = [
    (1, "sigmoid", "cross_entropy"), (1, "sigmoid", "squared"), (1, "linear", "squared"),
    (3, "sigmoid", "cross_entropy"), (3, "sigmoid", "squared"), (3, "linear", "squared"),
    (3, "softmax", "cross_entropy"), (3, "softmax", "squared"),
]  # fmt: skip


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_each_slope_agrees_with_nudging(name):
    f, z = ACTIVATIONS[name], np.random.default_rng(0).normal(0, 2, 50)
    assert f.slope(z) == approx((f(z + 1e-6) - f(z - 1e-6)) / 2e-6, abs=1e-7)


@pytest.mark.parametrize("hidden", [[], [4], [3, 5, 2]])
@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("k", "output", "loss"), HEADS)
def test_each_gradient_is_that_of_its_own_loss(hidden, activation, k, output, loss):
    rng = np.random.default_rng(1)
    network = Network([2, *hidden, k], activation, output=output, loss=loss)
    network.biases = [rng.normal(size=b.shape) for b in network.biases]
    X, y = rng.normal(size=(7, 2)), rng.integers(3, size=7) if output == "softmax" else rng.random((7, k))
    dW, db = network.gradients(X, y)
    for parameter, gradient in zip(network.weights + network.biases, dW + db, strict=True):
        for index, value in np.ndenumerate(parameter):
            losses = []
            for nudge in (1e-6, -1e-6, 0):
                parameter[index] = value + nudge
                losses.append(network.loss(X, y))
            assert gradient[index] == approx((losses[0] - losses[1]) / 2e-6, abs=1e-7)


def test_losses_agree_with_scikit_learn():
    rng = np.random.default_rng(0)
    scores, y = rng.normal(0, 3, (30, 4)), rng.integers(4, size=30)
    expected = metrics.log_loss(y, nnlib.softmax(scores))
    assert nnlib.cross_entropy(y, nnlib.softmax(scores)) == approx(expected)
    assert nnlib.cross_entropy(nnlib.one_hot(y, 4), nnlib.softmax(scores)) == approx(expected)
    assert nnlib.cross_entropy_from_scores(y, scores) == approx(expected)
    assert nnlib.cross_entropy_from_scores([2], [[5, 5, 5]]) == approx(np.log(3))
    y, z = y % 2, scores[:, 0]
    assert nnlib.cross_entropy(y, nnlib.sigmoid(z)) == approx(metrics.log_loss(y, nnlib.sigmoid(z)))
    assert nnlib.cross_entropy_from_scores(y, z) == approx(metrics.log_loss(y, nnlib.sigmoid(z)))
    assert nnlib.squared_error(y, z) == approx(metrics.mean_squared_error(y, z) / 2)
    assert nnlib.perceptron_loss([1, 0, 1, 0], [2, 3, -1, -5]) == 1


@pytest.mark.parametrize("seed", range(5))
def test_the_perceptron_agrees_with_scikit_learn(seed):
    data = datasets.blobs(30, noise=0.3, seed=seed)
    X = data.X + 1
    *_, last = perceptron_updates(Perceptron([0, 0]), X, 2 * data.y - 1, 0.5, form="sign")
    peer = linear_model.Perceptron(eta0=0.5, shuffle=False, tol=None, max_iter=300).fit(X, data.y)
    assert (*last.after.w, last.after.b) == approx((*peer.coef_[0], *peer.intercept_))


def test_the_two_forms_part_only_on_the_line():
    start = Perceptron([0, 0])
    assert start.predict([[1, 1]]).tolist() == [1]
    assert not list(perceptron_updates(start, [[1, 1]], [1]))
    assert len(list(perceptron_updates(start, [[1, 1]], [1], form="sign"))) == 1


def test_the_perceptron_cycles_on_xor_until_its_limit():
    xor = datasets.gate("XOR")
    assert len(list(perceptron_updates(Perceptron([1, -1]), xor.X, xor.y, limit=77))) == 77


def test_a_column_of_labels_is_not_broadcast():
    data, network = datasets.blobs(9), Network([2, 3, 1])
    p, tall = network.predict_proba(data.X), data.y[:, None]
    assert network.loss(data.X, tall) == network.loss(data.X, data.y) == approx(nnlib.cross_entropy(tall, p))
    assert nnlib.squared_error(tall, p) == nnlib.squared_error(data.y, p[:, None])


def test_integers_give_the_same_as_floats_and_are_left_alone():
    X, y, W = np.array([[1, 2], [3, -1], [0, 4]]), np.array([0, 1, 1]), np.array([[1], [-1]])
    originals, networks = copy.deepcopy([X, y, W]), [Network([2, 1]), Network([2, 1])]
    for network, kind in zip(networks, (int, float), strict=True):
        network.weights = [W.astype(kind, copy=False)]
        train(network, X.astype(kind, copy=False), y, epochs=3)
    assert np.array_equal(networks[0].weights[0], networks[1].weights[0])
    assert not np.array_equal(networks[0].weights[0], W)
    w = np.array([1, -1])
    assert next(perceptron_updates(Perceptron(w), X, y, 0.5)).after.w.tolist() == [1, 1]
    assert all(map(np.array_equal, [X, y, W, w], [*originals, [1, -1]], strict=True))


X = [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Network([2, 1]).predict([1, 2]), r"X must have shape \(m, 2\)"),
        (lambda: Network([3, 1]).predict(X), r"X must have shape \(m, 3\)"),
        (lambda: Network([2, 1]).predict([[1, np.nan]]), "X contains NaN"),
        (lambda: Network([2, 1]).predict([[1, np.inf]]), "X contains an infinite"),
        (lambda: Network([2, 1]).predict([["a", "b"]]), "X must hold only numbers"),
        (lambda: Network([2, 1]).loss(X, [0, 1, 1]), r"y must have shape \(2,\)"),
        (lambda: Network([2, 1]).loss(X, [0, np.nan]), "y contains NaN"),
        (lambda: Network([2, 1]).loss(X, [-1, 1]), "y must lie between 0 and 1, but contains -1"),
        (lambda: train(Network([2, 1]), X, [99, 100]), "y must lie between 0 and 1, but contains 99"),
        (lambda: Network([2, 3]).loss(X, [0, 3]), "y must hold classes from 0 to 2, but contains 3"),
        (lambda: Network([2, 3]).loss(X, [0, 0.5]), "y must hold classes"),
        (lambda: Network([2, 2], output="linear").loss(X, [0, 1]), r"y must have shape \(2, 2\)"),
        (lambda: list(perceptron_updates(Perceptron([0, 0]), X, [-1, 1])), "y must hold classes from 0 to 1"),
        (lambda: list(perceptron_updates(Perceptron([0, 0]), X, [0, 1], form="sign")), "y must hold only −1"),
        (lambda: Network([2]), "sizes must list"),
        (lambda: Network([2, 0, 1]), "each of sizes"),
        (lambda: Network([2, 1], "swish"), "activation must be one of"),
        (lambda: Network([2, 1], output="softmax"), "output must be"),
        (lambda: Network([2, 1], output="linear", loss="cross_entropy"), "loss must be one of"),
        (lambda: train(Network([2, 1]), X, [0, 1], learning_rate=-1), "learning_rate must be"),
        (lambda: train(Network([2, 1]), X, [0, 1], batch_size=0), "batch_size must be"),
        (lambda: train(Network([2, 1]), X, [0, 1], momentum=1), "momentum must be"),
        (lambda: train(Network([2, 1]), X, [0, 1], epochs=1.5), "epochs must be"),
        (lambda: nnlib.one_hot([1, 3], 3), "labels must hold classes from 0 to 2"),
        (lambda: nnlib.sigmoid([np.nan]), "z contains NaN"),
        (lambda: nnlib.softmax([1, np.nan]), "scores contains NaN"),
        (lambda: nnlib.cross_entropy([1], [1.5]), "p must lie between 0 and 1"),
        (lambda: nnlib.cross_entropy([1], [[0.9, 0.9]]), "each row of p must add up to 1"),
    ],
)
def test_bad_input_is_refused_by_name(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_weights_of_the_wrong_shape_are_refused_by_name():
    network = Network([2, 3, 1])
    network.weights[0] = network.weights[0].T
    with pytest.raises(ValueError, match="weights must have shapes"):
        network.predict(X)


def test_softmax_refuses_a_column_and_gives_minus_infinity_nothing():
    with pytest.raises(ValueError, match=r"\(3,\)"):
        nnlib.softmax([[1], [2], [3]])
    assert nnlib.softmax([0, -np.inf, 0]).tolist() == [0.5, 0, 0.5]
    with pytest.raises(ValueError, match="infinite"):
        nnlib.softmax([[0, 1], [-np.inf, -np.inf]])


def test_each_sigmoid_output_gives_its_own_yes_or_no():
    network = nnlib.Network([2, 2], output="sigmoid")
    network.weights = [np.eye(2)]
    assert network.predict([[1, 2], [-1, 2], [-1, -2]]).tolist() == [[1, 1], [0, 1], [0, 0]]
