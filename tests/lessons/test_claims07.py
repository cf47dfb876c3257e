"""What lesson 07 says about the gradient, large learning rates and batch sizes."""

import numpy as np
import pytest

from nnlib import cross_entropy, datasets, sigmoid
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("07", solved=True)


def go_on(trainer, epochs, learning_rate):
    trainer.learning_rate = learning_rate
    for _ in range(epochs):
        trainer.epoch()
    return trainer.history.loss


def mistakes(trainer):
    return np.sum(trainer.network.predict(trainer.X) != trainer.y)


@pytest.mark.parametrize(("z", "y", "miss"), [(-1, 1, -0.731), (-1, 0, 0.269), (-5, 1, -0.993)])
def test_the_errors_slope_is_the_miss(lesson, z, y, miss):
    assert lesson["error_of"](z, y) == pytest.approx(cross_entropy([y], [sigmoid(z)]))
    assert lesson["slope_of"](lambda z: lesson["error_of"](z, y), z) == pytest.approx(miss, abs=5e-4)


def test_the_derivation_agrees_with_nudging(lesson):
    assert lesson["slope_of"](sigmoid, -1) == pytest.approx(0.197, abs=5e-4)
    np.testing.assert_allclose(lesson["by_nudging"], lesson["by_formula"], atol=1e-6)


def test_overlapping_classes_settle_then_bounce_then_recover(lesson):
    trainer = lesson["new_trainer"](lesson["students"], gradients=lesson["your_gradient"])
    assert go_on(trainer, 500, 0.3)[-1] == pytest.approx(0.389, abs=5e-4)
    assert mistakes(trainer) == 11
    gradient = lesson["your_gradient"](trainer.network, trainer.X, trainer.y)
    assert np.linalg.norm(np.concatenate(gradient, axis=None)) < 0.001
    loss = go_on(trainer, 300, 30)
    assert np.ptp(loss[-100:]) > 0.3
    assert max(loss) < 2.5  # inside the panel
    assert go_on(trainer, 200, 1)[-1] == pytest.approx(0.389, abs=5e-4)


@pytest.mark.parametrize("epochs_before", [0, 500])
def test_even_the_largest_rate_does_not_diverge(lesson, epochs_before):
    trainer = lesson["new_trainer"](lesson["students"], gradients=lesson["your_gradient"])
    go_on(trainer, epochs_before, 0.3)
    assert max(go_on(trainer, 300, 100)) < 20


def test_classes_apart_take_a_large_rate_and_the_weights_keep_growing(lesson):
    trainer, lengths = lesson["new_trainer"](datasets.admissions(60), gradients=lesson["your_gradient"]), []
    go_on(trainer, 100, 3)
    for _ in range(4):
        go_on(trainer, 100, 30)
        assert mistakes(trainer) == 0
        lengths.append(np.linalg.norm(trainer.network.weights))
    assert np.all(np.diff(lengths) > 0.1)
    assert np.all(np.diff(trainer.history.loss[100:]) < 0)


def test_stochastic_descent_leads_then_jitters_until_the_rate_is_lowered(lesson):
    trainers = list(lesson["three_trainers"]().values())
    batch, mini, stochastic = (go_on(trainer, 100, 0.5) for trainer in trainers)
    assert stochastic[1] < mini[1] < batch[1]
    assert max(batch[100], mini[100]) < min(stochastic[100], np.mean(stochastic[50:]) - 0.005)
    assert np.ptp(stochastic[50:]) > 20 * np.ptp(mini[50:])
    calmer = go_on(trainers[2], 100, 0.05)
    assert np.ptp(calmer[150:]) < np.ptp(calmer[50:100]) / 10


def test_the_student_with_7_and_6(lesson):
    assert lesson["chance"]((7, 6), *lesson["learned"](30)) == pytest.approx(0.84, abs=0.005)


@pytest.mark.parametrize("student", [(10, 10), (0, 0)])
def test_no_chance_is_rounded_into_a_certainty(lesson, student):
    lesson["chances"].set(epochs=30, student=student)
    assert not {"100%", "0%"} & set(lesson["chances"].frame().description.split())
