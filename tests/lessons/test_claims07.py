"""What lesson 07 says about the gradient, large learning rates and batch sizes."""

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("07", solved=True)


def restart(lab, **controls):
    lab.set(**controls)
    lab.frame([("reset", 0)])
    return lab.play.value


def test_the_errors_slope_is_the_miss(lesson):
    lab = lesson["one_student"]
    for z, label, output, slope in [
        (-1, 1, "ŷ = 0.27, slope 0.20", "−0.73"),
        (-1, 0, "ŷ = 0.27, slope 0.20", "0.27"),
        (-5, 1, "ŷ = 0.01, slope 0.01", "−0.99"),
    ]:
        lab.set(z=z, label=label)
        assert output in lab.frame().description
        assert lab.frame().description.endswith(f"slope {slope}")


def test_overlapping_classes_settle_then_bounce_then_recover(lesson):
    lab = lesson["training"]
    trainer = restart(lab, data=lesson["students"], learning_rate=0.3)
    frame = lab.advance(500)
    assert "mistakes: 11 " in frame.description
    assert frame.description.endswith("E = 0.389    |∇E| = 0.000")
    assert "Running on your" in frame.notes
    lab.set(learning_rate=30)
    lab.advance(300)
    assert np.ptp(trainer.history.loss[-100:]) > 0.3
    assert max(trainer.history.loss) < 2.5  # inside the panel
    lab.set(learning_rate=1)
    assert "E = 0.389" in lab.advance(200).description


def test_classes_apart_take_a_large_rate_and_the_weights_keep_growing(lesson):
    lab = lesson["training"]
    trainer = restart(lab, data=dict(lab.controls["data"].options)["apart"], learning_rate=3)
    lab.advance(100)
    lab.set(learning_rate=30)
    lengths = []
    for _ in range(4):
        assert "mistakes: 0 " in lab.advance(100).description
        lengths.append(np.linalg.norm(trainer.network.weights))
    assert np.all(np.diff(lengths) > 0.1)
    assert np.all(np.diff(trainer.history.loss[100:]) < 0)


def test_stochastic_descent_leads_then_jitters_until_the_rate_is_lowered(lesson):
    lab = lesson["race"]
    batch, mini, stochastic = (trainer.history.loss for trainer in restart(lab).values())
    assert stochastic[1] < mini[1] < batch[1]
    lab.advance(99)
    assert max(batch[100], mini[100]) < min(stochastic[100], np.mean(stochastic[50:]) - 0.005)
    assert np.ptp(stochastic[50:]) > 20 * np.ptp(mini[50:])
    lab.set(learning_rate=0.05)
    lab.advance(100)
    assert np.ptp(stochastic[150:]) < np.ptp(stochastic[50:100]) / 10


def test_the_student_with_7_and_6(lesson):
    lesson["chances"].set(epochs=30)
    assert lesson["chances"].frame().description.endswith("(7.0, 6.0): 84% chance")
