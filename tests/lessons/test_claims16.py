"""What lesson 16 says of its runs is what they do."""

import numpy as np
import pytest

import nnlib
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("16", solved=True)


def test_the_scale_that_keeps_the_signal(lesson):
    sizes = lesson["signal_sizes"]
    assert 3e-4 < sizes(1, nnlib.relu)[-1] < 3e-3
    assert 0.5 < sizes(2**0.5, nnlib.relu)[-1] < 2
    assert 0.5 < sizes(1, nnlib.linear)[-1] < 2
    assert 0.75 < sizes(2.5, nnlib.tanh)[-1] < 1


def test_the_race(lesson):
    def diverged(rate):
        return (np.abs(lesson["race_steps"]((-4, 1.5), rate)[-1]).max(axis=1) > 5).tolist()

    plain, rolling, adam = np.diff(lesson["race_steps"]((-4, 1.5), 0.1)[:2], axis=0)[0]
    assert abs(plain[1]) > 10 * abs(plain[0]) and abs(rolling[1]) > 10 * abs(rolling[0])
    assert adam == pytest.approx([0.1, -0.1])
    assert [diverged(0.1), diverged(0.3), diverged(1)] == [[0, 0, 0], [1, 0, 0], [1, 1, 0]]


def test_dropout_of_a_half_overfits_least(lesson):
    ends = {}
    for share, run in lesson["runs"].items():
        while run.epochs < 1000:
            run.epoch()
        ends[share] = np.mean(run.history.loss[-50:]), np.mean(run.history.test_loss[-50:])
    assert ends[0.0][1] > 1.5 * min(lesson["runs"][0.0].history.test_loss)
    assert ends[0.0][0] < ends[0.5][0] < ends[0.8][0]
    assert ends[0.5][1] < min(ends[0.0][1], ends[0.8][1])
    assert lesson["best"] == 0.5
    assert lesson["miss"] < 0.6 * lesson["baseline"]


def test_each_sick_run_shows_its_own_symptom(lesson):
    lesson["sick_runs"].advance(1000)
    runs = {lesson["cases"][name][0]: t.history for name, t in lesson["sick_runs"].play.value.items()}
    jumps = {cause: np.abs(np.diff(record.loss[10:])).mean() for cause, record in runs.items()}
    assert [record.loss[0] for record in runs.values()] == pytest.approx([2.3] * 5, abs=0.15)
    assert runs["healthy"].test_loss[-1] < 0.2
    assert runs["overfitting"].loss[-1] < 0.01 and runs["overfitting"].test_loss[-1] > 1
    assert runs["rate too low"].loss[-1] > 1.8 and (np.diff(runs["rate too low"].loss) < 0).all()
    assert runs["model too small"].loss[-1] > 1.3
    assert jumps["rate too high"] > 3 * jumps["model too small"]
