"""What lesson 10 says about its labs."""

import numpy as np
import pytest

import nnlib
from nnlib import Network
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("10")


def test_the_order_and_times_of_the_race(lesson):
    lab = lesson["race"]
    lab.advance(2000)
    runs = {name: trainer.history for name, trainer in lab.play.value.items()}
    finish = {
        name: next((epoch for epoch, loss in zip(run.epochs, run.loss, strict=True) if loss < 0.1), None)
        for name, run in runs.items()
    }
    assert 50 < finish["ReLU"] < 100 and 50 < finish["Leaky ReLU"] < 100
    assert 130 < finish["tanh"] < 150
    assert runs["sigmoid"].loss[400] > 0.65 and 1000 < finish["sigmoid"] < 1200
    assert min(runs["linear"].loss) > 0.65


@pytest.mark.parametrize("name", ["sigmoid", "tanh", "ReLU"])
def test_gradient_sizes_are_backpropagations_and_only_the_sigmoids_vanish(lesson, name):
    f, circle = lesson["bends"][name], lesson["circle"]
    network = Network([2] + [16] * 10 + [1], f)
    sizes = lesson["gradient_sizes"](network, f, f.slope)
    dW, _ = network.gradients(circle.X[:40], circle.y[:40])
    np.testing.assert_allclose(sizes, [np.abs(g).mean() for g in dW[:-1]])
    share = sizes[0] / sizes[-1]
    assert share == pytest.approx(0.25**9, rel=0.2) if name == "sigmoid" else share > 0.1


def silent_and_right(lesson):
    network, circle = lesson["dying"].play.value.network, lesson["circle"]
    silent = np.all(np.hstack(network.layers(circle.X)[1:-1]) <= 0, axis=0).sum()
    return silent, np.mean(network.predict(circle.X) == circle.y)


@pytest.mark.parametrize("epochs", [10, 30, 100])
def test_a_high_rate_kills_units_and_only_a_leak_revives_them(lesson, epochs):
    lab = lesson["dying"]
    lab.set(learning_rate=3, alpha=0)
    lab.frame([("reset", 0), ("advance", epochs)])
    assert silent_and_right(lesson)[0] > 8
    lab.set(learning_rate=0.3)
    lab.advance(200)
    silent, right = silent_and_right(lesson)
    assert silent > 8 and right < 0.9
    lab.set(alpha=0.1)
    lab.advance(300)
    silent, right = silent_and_right(lesson)
    assert silent < 8 and right > 0.97


def test_a_gentle_rate_from_the_start_spares_them(lesson):
    lesson["dying"].set(learning_rate=0.3, alpha=0)
    lesson["dying"].frame([("reset", 0), ("advance", 200)])
    silent, right = silent_and_right(lesson)
    assert silent <= 1 and right == 1


def test_only_tanh_is_centred(lesson):
    mean = {name: f(lesson["sample"]).mean() for name, f in lesson["bends"].items()}
    assert abs(mean["tanh"]) < 0.01 < mean["Leaky ReLU"] < mean["ReLU"] < mean["sigmoid"]


def test_nothing_is_timed_until_the_learner_asks(lesson):
    assert lesson["seconds"].cache_info().currsize == 0  # or the stored still would differ on every run
    lesson["balance_and_cost"].set(measure="time")
    assert not lesson["balance_and_cost"].frame().error
    assert lesson["seconds"].cache_info().currsize == 1


def test_tanh_is_the_stretched_sigmoid_of_the_table(lesson):
    np.testing.assert_allclose(2 * nnlib.sigmoid(2 * lesson["sample"]) - 1, nnlib.tanh(lesson["sample"]))
