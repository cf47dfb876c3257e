"""What lesson 05 says about its labs."""

import itertools

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("05")


@pytest.mark.parametrize(
    ("w", "chances", "likelihood", "entropy"),
    [([1, 0], [0.6, 0.2, 0.1, 0.7], 0.0084, 4.7795), ([0, 1], [0.7, 0.9, 0.8, 0.6], 0.3024, 1.1960)],
)
def test_the_two_models_of_four_points(lesson, w, chances, likelihood, entropy):
    truth = lesson["chance_of_truth"](lesson["four"], w, 0)
    assert truth == pytest.approx(chances, abs=1e-4)
    assert lesson["likelihood_of"](truth) == pytest.approx(likelihood, rel=1e-3)
    assert lesson["point_losses"](lesson["four"], w, 0).sum() == pytest.approx(entropy, abs=1e-3)


def test_the_two_wrong_points_make_most_of_the_error(lesson):
    losses = lesson["point_losses"](lesson["four"], [1, 0], 0)
    assert losses[1:3].sum() / losses.sum() == pytest.approx(0.82, abs=0.005)


@pytest.mark.parametrize("chance", [0.8, 0.1])
def test_every_halving_adds_the_same_loss(lesson, chance):
    assert lesson["loss_of"](chance / 2) - lesson["loss_of"](chance) == pytest.approx(0.693, abs=0.0005)


def test_growing_separating_weights_keeps_lowering_the_loss(lesson):
    totals = [lesson["point_losses"](lesson["four"], [0, w2], 0).sum() for w2 in (0, 1, 2, 4, 40)]
    assert totals[0] == pytest.approx(4 * np.log(2))
    assert all(a > b > 0 for a, b in itertools.pairwise(totals))


def test_the_least_and_most_surprising_gifts(lesson):
    totals = {
        gifts: round(sum(map(lesson["door_loss"], gifts, [0.8, 0.7, 0.1], strict=True)), 2)
        for gifts in itertools.product([0, 1], repeat=3)
    }
    assert totals[1, 1, 0] == min(totals.values()) == 0.69
    assert totals[0, 0, 1] == max(totals.values()) == 5.12


def test_the_error_is_a_smooth_valley_and_lesson_ones_line_gets_below_a_tenth(lesson):
    assert np.all(np.diff(lesson["cost_at_each"](np.linspace(-24, 0, 41), [1, 1]), 2) > 0)
    assert lesson["cost_at_each"]([-18], [2, 1])[0] < 0.1


def test_a_model_can_do_worse_than_one_that_knows_nothing(lesson):
    error, forecast = lesson["forecast_cost"], lesson["forecast"]
    assert error([0, 1, 2], forecast) == pytest.approx(0.59, abs=0.005)
    assert error([2, 0, 0], np.full((3, 3), 1 / 3)) == pytest.approx(1.10, abs=0.005)
    assert error([2, 0, 0], forecast) == pytest.approx(2.17, abs=0.005)
