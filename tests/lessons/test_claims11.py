"""What lesson 11 says about its labs."""

import copy
import re

import numpy as np
import pytest

from nnlib import train
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("11")


def misses(lab, **values):
    lab.set(**values)
    return [float(miss) for miss in re.findall(r"miss ([\d.]+)", lab.frame().description)]


def test_the_sliders_can_match_the_target(lesson):
    lab = lesson["by_hand"]
    assert misses(lab)[0] > 0.3
    assert misses(lab, shift1=-1.2, slope1=2.5, height1=1.6, shift2=1, slope2=8, height2=-2.4) == [0]


def test_doubling_the_bumps_roughly_halves_the_miss(lesson):
    sharp = np.ravel([misses(lesson["strips"], bumps=n, sharpness=30) for n in (10, 20, 40)])
    gentle = np.ravel([misses(lesson["strips"], bumps=n, sharpness=5) for n in (10, 20, 40)])
    assert sharp[1:] / sharp[:-1] == pytest.approx(0.5, abs=0.08)
    assert all(gentle < sharp)


def test_two_units_cannot_follow_the_wave_and_twenty_can(lesson):
    lab, found = lesson["draw_and_fit"], {}
    for units in (2, 20):
        lab.set(units=units)
        lab.advance(5000)
        (found[units],) = misses(lab)
    assert found[2] > 0.15
    assert found[20] < 0.04


def test_a_sharp_corner_is_learned_last(lesson):
    trainer = lesson["start_fitting"](np.array([[-3, -1.5], [0, 1.5], [3, -1.5]]))
    for _ in range(1000):
        trainer.epoch()
    worst = np.abs(trainer.network.predict(trainer.X) - trainer.y).argmax()
    assert abs(trainer.X[worst, 0]) < 0.2


def test_three_relus_need_luck_and_twenty_do_not(lesson):
    few, many = np.transpose([misses(lesson["luck"], start=start) for start in range(1, 6)])
    assert few[0] == 0
    assert min(few[1:]) > 0.05
    assert max(many) < 0.05


def test_longer_training_does_not_rescue_the_unlucky_starts(lesson):
    x = lesson["xs"][::4]
    X, y = x[:, None], lesson["zigzag"](x)
    for start in range(2, 6):
        network = copy.deepcopy(lesson["attempts"][3, start])
        train(network, X, y, epochs=6000, learning_rate=0.01, momentum=0.9)
        assert np.abs(network.predict(X) - y).mean() > 0.05


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_the_fit_fails_outside_the_data(lesson, activation):
    wave, xs = lesson["wave"], lesson["xs"]
    network = lesson["wave_networks"][activation]
    assert np.abs(network.predict(xs[:, None]) - wave(xs)).mean() < 0.1
    a, b, c = network.predict([[10], [11], [12]])
    assert abs(a - wave(10)) > 1
    assert abs(c - b) < 0.1 if activation == "tanh" else c - b == pytest.approx(b - a, abs=0.02)
