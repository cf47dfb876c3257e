"""What lesson 11 says about ramps, bumps and training, and how its pad takes a stroke."""

import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnlib import train
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("11", solved=True)


def miss(lesson, network, target):
    xs = lesson["xs"]
    return lesson["average_miss"](network.predict(xs[:, None]), lesson[target](xs))


def fitted(lesson, x, y, units, epochs):
    trainer = lesson["new_trainer"](x, y, units)
    for _ in range(epochs):
        trainer.epoch()
    return trainer.network


def test_four_ramps_make_the_broken_line_and_a_corner_moves_two(lesson):
    x, y = [-2.6, -1.3, 0, 1.2, 2.6], np.array([-0.8, 1, -0.4, 0.2, 1.5])
    constant, ramps = lesson["constant_and_ramps"](x, y)
    assert_allclose(constant + sum(ramps), np.interp(lesson["xs"], x, y), atol=1e-12)
    _, raised = lesson["constant_and_ramps"](x, y + np.eye(5)[2])
    assert np.any(np.subtract(raised, ramps), axis=1).tolist() == [False, True, True, False]


def test_the_sliders_can_match_the_target(lesson):
    assert_allclose(lesson["unit"](-1.2, 2.5, 1.6) + lesson["unit"](1, 8, -2.4), lesson["cliff"], atol=1e-12)


def test_doubling_the_bumps_roughly_halves_the_miss(lesson):
    target = lesson["wave"](lesson["xs"])
    sharp, gentle = (
        np.array([lesson["average_miss"](lesson["sum_of_bumps"](n, sharpness), target) for n in (10, 20, 40)])
        for sharpness in (30, 5)
    )
    assert sharp[1:] / sharp[:-1] == pytest.approx(0.5, abs=0.08)
    assert all(gentle < sharp)


def test_two_units_cannot_follow_the_wave_and_twenty_can(lesson):
    x = np.linspace(-3, 3, 50)
    two, twenty = (miss(lesson, fitted(lesson, x, lesson["wave"](x), n, 5000), "wave") for n in (2, 20))
    assert two > 0.15 and twenty < 0.04


def test_a_sharp_corner_is_learned_last(lesson):
    x = np.linspace(-3, 3, 50)
    y = 1.5 - np.abs(x)
    assert abs(x[np.abs(fitted(lesson, x, y, 8, 1000).predict(x[:, None]) - y).argmax()]) < 0.2


def test_three_relus_need_luck_and_twenty_do_not(lesson):
    few, many = ([miss(lesson, lesson["attempts"][n, i], "zigzag") for i in range(1, 6)] for n in (3, 20))
    assert few[0] < 0.005 and min(few[1:]) > 0.05 > max(many)


def test_longer_training_does_not_rescue_the_unlucky_starts(lesson):
    x = lesson["xs"][::4]
    for start in range(2, 6):
        network = copy.deepcopy(lesson["attempts"][3, start])
        train(network, x[:, None], lesson["zigzag"](x), epochs=6000, learning_rate=0.01, momentum=0.9)
        assert miss(lesson, network, "zigzag") > 0.05


@pytest.mark.parametrize("activation", ["tanh", "relu"])
def test_the_fit_fails_outside_the_data(lesson, activation):
    network = lesson["wave_networks"][activation]
    assert miss(lesson, network, "wave") < 0.1
    a, b, c = network.predict([[10], [11], [12]])
    assert abs(a - lesson["wave"](10)) > 1
    assert abs(c - b) < 0.1 if activation == "tanh" else c - b == pytest.approx(b - a, abs=0.02)


def draw(lab, stroke):
    first, *rest = lab.canvas.places["fit"].to_pixels(stroke)
    lab.frame([("press", *first)])
    lab.frame([("drag", *pixel) for pixel in rest])
    return lab.play.value


@pytest.mark.parametrize("click", [[(1, 1)], [(1, 1), (1.02, 1.02)]], ids=["still", "shaky"])
def test_a_click_on_the_pad_keeps_the_drawing_and_the_training(lesson, click):
    lab = lesson["draw_and_fit"]
    draw(lab, [(-2, -1), (2, 1)])
    before = lab.frame([("reset", 0), ("advance", 20)]).pixels
    assert draw(lab, click).epochs == 20
    assert np.array_equal(lab.frame().pixels, before)


@pytest.mark.parametrize(
    ("stroke", "curve"),
    [
        ([(-2, 1), (0, 1), (2, 1), (2, -1), (0.3, -1), (-2, -1)], lambda x: -1 + 0 * x),
        ([(-2, 1), (2, 1), (2, -1), (0, -1)], lambda x: np.where(x < 0, 1, -1)),
        ([(-2, -1), (1, 2), (-1, -0.5), (2, 1)], lambda x: np.where(x < -1, x + 1, x / 2)),
        ([(2, 1), (2, 1), (0, 0), (-2, -1)], lambda x: x / 2),
    ],
    ids=["all the way back", "half way back", "back and on again", "from the right"],
)
def test_a_stroke_that_doubles_back_gives_the_curve_drawn_last(lesson, stroke, curve):
    trainer = draw(lesson["draw_and_fit"], stroke)
    assert_allclose(trainer.X[[0, -1], 0], [-2, 2], atol=1e-6)
    assert_allclose(trainer.y[1:-1], curve(trainer.X[1:-1, 0]), atol=1e-6)
