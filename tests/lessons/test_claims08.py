"""What lesson 08 says about gates, mixes and hidden layers."""

import numpy as np
import pytest

from nnlib import plots, sigmoid, step
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("08", solved=True)


def trained(trainer):
    for _ in range(1000):
        trainer.epoch()
    return trainer


def test_the_gates_make_three_corners_of_four_and_then_xor(lesson):
    h1, h2, p = lesson["through_the_gates"](*lesson["xor"].X.T, lesson["xor_from_gates"]())
    assert len(set(zip(h1, h2, strict=True))) == 3
    assert p.tolist() == [0, 1, 1, 0]


def test_the_gates_need_a_sharpness_of_2_2(lesson):
    xor = lesson["xor"]
    assert lesson["sharpened"](xor.X, 1)[1, 0] == pytest.approx(lesson["p"]) == pytest.approx(0.437, abs=5e-4)
    for sharpness, right in [(1, 2), (2.1, 2), (2.2, 4), (5, 4)]:
        assert np.sum((lesson["sharpened"](xor.X, sharpness)[:, 0] >= 0.5) == xor.y) == right


def test_no_bar_is_rounded_to_a_half_or_to_a_certainty(lesson):
    shown = [lesson["sharpened"](lesson["xor"].X, tenths / 10).round(4) for tenths in range(10, 121)]
    assert not np.isin(shown, [0, 0.5, 1]).any()


@pytest.mark.parametrize(("f", "different"), [(step, 2), (sigmoid, 4)])
def test_a_mix_of_steps_jumps_and_a_mix_of_sigmoids_moves_steadily(lesson, f, different):
    X = plots.grid(((-3, 3), (-3, 3)))
    h1, h2 = (lesson["hidden_neuron"](X, f, angle, -0.5) for angle in (30, 150))
    areas = {np.sum(lesson["output_neuron"](h1, h2, f, 4, 4, c) >= 0.5) for c in (-6, -5, -3, -2)}
    assert len(areas) == different


@pytest.mark.parametrize(("seed", "loss", "same_class"), [(1, 0.01, True), (6, 0.35, False)])
def test_training_lays_two_corners_together(lesson, seed, loss, same_class):
    trainer, xor = trained(lesson["new_trainer"](seed)), lesson["xor"]
    assert trainer.history.loss[-1] == pytest.approx(loss, abs=0.005)
    H = lesson["after_the_hidden_layer"](xor.X, trainer.network)
    (pair,) = np.argwhere(np.triu(np.linalg.norm(H[:, None] - H, axis=2) < 0.05, 1))
    assert (xor.y[pair[0]] == xor.y[pair[1]]) == same_class


@pytest.mark.parametrize(("width", "learn"), [(2, 17), (3, 20)])
def test_a_spare_unit_rescues_every_start(lesson, width, learn):
    assert sum(lesson["has_learned"](trained(run)) for run in lesson["twenty_trainers"](width)) == learn


@pytest.mark.parametrize(("width", "depth", "weights"), [(4, 2, 28), (8, 2, 88), (4, 4, 60)])
def test_width_adds_more_weights_than_depth(lesson, width, depth, weights):
    assert lesson["count_weights"](lesson["deep_network"](width, depth)) == weights
