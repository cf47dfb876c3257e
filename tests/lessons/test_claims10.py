"""What lesson 10 says about activations."""

import numpy as np
import pytest

import nnlib
from nnlib import Network
from tools.lessons import read_lesson, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("10")


def go_on(trainer, epochs):
    for _ in range(epochs):
        trainer.epoch()
    return trainer.history


def test_a_linear_network_is_one_neuron_whose_line_is_in_view(lesson):
    circle, (tanh, linear) = lesson["circle"], lesson["deep"].values()
    np.testing.assert_allclose(lesson["one_neuron"], linear.predict_proba(circle.X))
    assert 0.1 < linear.predict(circle.X).mean() < 0.9
    assert np.array_equal(tanh.predict(circle.X), circle.y)


def test_the_runners_start_from_the_same_weights_but_larger_for_relus(lesson):
    starts = {name: trainer.network.weights[1] for name, trainer in lesson["start_race"]().items()}
    for name, W in starts.items():
        np.testing.assert_allclose(W / starts["linear"], 1.4 if "ReLU" in name else 1, atol=0.02)


def test_the_order_and_times_of_the_race(lesson):
    runs = {name: go_on(trainer, 1200) for name, trainer in lesson["start_race"]().items()}
    finish = {
        name: next((epoch for epoch, loss in zip(run.epochs, run.loss, strict=True) if loss < 0.1), None)
        for name, run in runs.items()
    }
    assert 50 < finish["ReLU"] < 100 and 50 < finish["Leaky ReLU"] < 100
    assert 130 < finish["tanh"] < 150
    assert runs["sigmoid"].loss[400] > 0.65 and 1000 < finish["sigmoid"] < 1200
    assert min(runs["linear"].loss) > 0.65


@pytest.mark.parametrize(
    ("name", "factor", "least", "most"),
    [
        ("sigmoid", 1, 275_000, 285_000),
        ("sigmoid", 4, 284.5, 285.5),
        ("tanh", 1, 0.1, 10),
        ("ReLU", 1, 0.1, 10),
    ],
)
def test_gradient_sizes_are_backpropagations_and_only_the_sigmoids_vanish(lesson, name, factor, least, most):
    f, circle = lesson["activations"][name], lesson["circle"]
    network = Network([2] + [16] * 10 + [1], f)
    network.weights = [factor * W for W in network.weights]
    sizes = lesson["gradient_sizes"](network.weights, f, f.slope)
    dW, _ = network.gradients(circle.X[:40], circle.y[:40])
    np.testing.assert_allclose(sizes, [np.abs(g).mean() for g in dW[:-1]])
    assert least < sizes[-1] / sizes[0] < most


def test_larger_weights_make_relus_gradients_enormous(lesson):
    weights = [4 * W for W in Network([2] + [16] * 10 + [1], "relu").weights]
    assert min(lesson["gradient_sizes"](weights, nnlib.relu, nnlib.relu.slope)) > 10_000


def silent_and_right(lesson, trainer, epochs, learning_rate, alpha):
    lesson["adjust"](trainer, learning_rate, alpha)
    go_on(trainer, epochs)
    silent = np.sum(lesson["firing_shares"](trainer.network) == 0)
    return silent, np.mean(trainer.network.predict(trainer.X) == trainer.y)


@pytest.mark.parametrize("epochs", [10, 30, 100])
def test_a_high_rate_kills_units_and_only_a_leak_revives_them(lesson, epochs):
    trainer = lesson["start_dying"]()
    assert silent_and_right(lesson, trainer, epochs, 3, alpha=0)[0] > 8
    silent, right = silent_and_right(lesson, trainer, 200, 0.3, alpha=0)
    assert silent > 8 and right < 0.9
    silent, right = silent_and_right(lesson, trainer, 300, 0.3, alpha=0.1)
    assert silent < 8 and right > 0.97


def test_a_gentle_rate_from_the_start_spares_them(lesson):
    silent, right = silent_and_right(lesson, lesson["start_dying"](), 200, 0.3, alpha=0)
    assert silent <= 1 and right == 1


def test_only_tanh_is_centred(lesson):
    sigmoid, tanh, relu, leaky = lesson["average_outputs"](0.1)
    assert abs(tanh) < 0.01 < leaky < relu < sigmoid
    assert abs(lesson["average_outputs"](1)[3]) < 0.01


def test_the_timed_formulas_are_the_activations(lesson):
    for name, formula in lesson["formulas"].items():
        np.testing.assert_allclose(formula(lesson["sample"]), lesson["activations"][name](lesson["sample"]))


def test_nothing_is_timed_until_the_learner_asks(lesson):
    timed = []
    (cell,) = (cell for cell in read_lesson("10").cells if cell.id == "centred-lab")
    lesson.names["repeat"] = lambda *args, **options: timed.append(args) or [1.0]
    lesson.run(cell.source)
    assert not timed  # or the stored still would differ on every run
    lesson["balance_and_cost"].set(measure="time")
    lesson["balance_and_cost"].frame()
    assert len(timed) == 4


def test_tanh_is_the_stretched_sigmoid_of_the_table(lesson):
    np.testing.assert_allclose(2 * nnlib.sigmoid(2 * lesson["sample"]) - 1, nnlib.tanh(lesson["sample"]))
