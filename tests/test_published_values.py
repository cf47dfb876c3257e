"""Numbers from books and articles, as literals."""

import numpy as np
import pytest
from pytest import approx

import nnlib
from nnlib import Network, Perceptron, Trainer, perceptron_updates

# Li Hang, Statistical Learning Methods, example 2.1.
LI_X, LI_Y = np.array([[3, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])


def test_li_hang_always_taking_the_first_mistake():
    updates = list(perceptron_updates(Perceptron([0, 0]), LI_X, LI_Y, form="sign", pick="first"))
    assert [update.row + 1 for update in updates] == [1, 3, 3, 3, 1, 3, 3]
    assert [(*update.after.w, update.after.b) for update in updates] == [
        (3, 3, 1), (2, 2, 0), (1, 1, -1), (0, 0, -2), (3, 3, -1), (2, 2, -2), (1, 1, -3),
    ]  # fmt: skip


def test_li_hang_in_another_order():
    model = Perceptron([0, 0])
    for row in np.array([1, 3, 3, 3, 2, 3, 3, 3, 1, 3, 3]) - 1:
        (update,) = perceptron_updates(model, LI_X[[row]], LI_Y[[row]], limit=1, form="sign")
        model = update.after
    assert (*model.w, model.b) == (2, 1, -5)
    assert not list(perceptron_updates(model, LI_X, LI_Y, form="sign"))


def test_novikoffs_bound_for_li_hang():
    X = np.column_stack([LI_X, np.ones(3)])
    signed = LI_Y[:, None] * X
    widest = np.linalg.lstsq(signed[[0, 2]], np.ones(2))[0]  # the shortest w with both nearest points at 1
    assert min(signed @ widest) == approx(1)
    radius2, margin2 = max(np.sum(X**2, axis=1)), 1 / (widest @ widest)
    assert (radius2, margin2, radius2 / margin2) == approx((26, 1 / 4.5, 117))
    assert len(list(perceptron_updates(Perceptron([0, 0]), LI_X, LI_Y, form="sign"))) <= 117


@pytest.mark.parametrize(
    ("loss", "change"), [("squared", (0.0143892, 0.0287784)), ("cross_entropy", (0.06122967, 0.12245933))]
)
def test_one_step_of_one_unit_from_udacitys_deep_learning_course(loss, change):
    unit = Network([2, 1], loss=loss)
    unit.weights[0][:, 0] = 0.5, -0.5
    output = unit.predict_proba([[1, 2]])[0]
    assert (output, 0.5 - output) == approx((0.3775406688, 0.1224593312), abs=1e-10)
    Trainer(unit, [[1, 2]], [0.5], learning_rate=0.5).step()
    assert unit.weights[0][:, 0] - (0.5, -0.5) == approx(change, abs=1e-7)


@pytest.mark.parametrize(
    ("p", "likelihood", "total"),
    [((0.6, 0.2, 0.1, 0.7), 0.0084, 4.7795), ((0.7, 0.9, 0.8, 0.6), 0.3024, 1.1960)],
)
def test_two_models_of_four_points(p, likelihood, total):
    summed = 4 * nnlib.cross_entropy([1, 1, 1, 1], p)
    assert summed == approx(total, abs=5e-5)
    assert np.exp(-summed) == approx(likelihood)


def test_matt_mazurs_step_by_step_backpropagation():
    network = Network([2, 2, 2], "sigmoid", output="sigmoid", loss="squared")
    network.weights = [[[0.15, 0.25], [0.20, 0.30]], [[0.40, 0.50], [0.45, 0.55]]]
    network.biases = [[0.35, 0.35], [0.60, 0.60]]
    x, y = [[0.05, 0.10]], [[0.01, 0.99]]
    _, hidden, outputs = network.layers(x)
    assert hidden[0] == approx((0.59326999, 0.59688438), abs=1e-8)
    assert outputs[0] == approx((0.75136507, 0.77292847), abs=1e-8)
    assert network.loss(x, y) == approx(0.298371109, abs=1e-9)

    Trainer(network, x, y, learning_rate=0.5).step()
    assert network.weights[0].ravel() == approx([0.149780716, 0.24975114, 0.19956143, 0.29950229], abs=1e-8)
    assert network.weights[1].ravel() == approx([0.35891648, 0.51130127, 0.408666186, 0.561370121], abs=1e-8)
    assert network.loss(x, y) == approx(0.28047145, abs=1e-8)
    network.biases = [[0.35, 0.35], [0.60, 0.60]]  # he leaves them alone
    assert network.loss(x, y) == approx(0.29102777, abs=1e-8)


def test_extremes_are_exact_and_raise_no_warning():
    assert nnlib.sigmoid([-1000, 1000]).tolist() == [0, 1]
    assert nnlib.softmax([1000, 1001]) == approx((0.26894142, 0.73105858), abs=1e-8)
    assert nnlib.softmax([2, 1, 0]) == approx((0.66524096, 0.24472847, 0.09003057), abs=1e-8)
    assert nnlib.cross_entropy_from_scores([1], [40]) == approx(4.248e-18, rel=1e-3, abs=0)
    assert nnlib.cross_entropy_from_scores([1], [[0, 40]]) == approx(4.248e-18, rel=1e-3, abs=0)
    assert nnlib.cross_entropy_from_scores([1], [-1000]) == 1000
    assert nnlib.cross_entropy([1, 0], [1, 0]) == nnlib.cross_entropy([2], [[0, 0, 1]]) == 0
    assert nnlib.cross_entropy([1], [0]) == nnlib.cross_entropy([0], [[0, 0, 1]]) == np.inf
