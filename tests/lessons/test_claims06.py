"""What lesson 06 says about slopes, learning rates and scaling."""

import numpy as np
import pytest

import nnlib
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("06")


def walk(lesson, inputs, rate):
    """The descent lab's path from its first start, the error along it, and the best point."""
    x, start = lesson["inputs_by_name"][inputs], lesson["descent"].controls["start"].start
    path = lesson["fit_line"](x, start, rate)
    return path, np.array([lesson["line_error"](w, b, x) for w, b in path]), np.polyfit(x, lesson["marks"], 1)


def test_the_slope_approaches_twice_w(lesson):
    assert lesson["rise_over_run"](3, 0.1) == pytest.approx(6.1)
    assert lesson["rise_over_run"](-2, 0.001) == pytest.approx(-3.999)


def test_the_steepest_slope_is_along_the_gradient_and_is_its_length(lesson):
    bowl, turns = lesson["bowl"], np.radians(np.arange(360))
    assert lesson["gradient_by_nudging"](bowl, 2, 0.5) == pytest.approx([4, 3])
    assert lesson["bowl_gradient"]([2, 0.5]) == pytest.approx([4, 3])
    slopes = (bowl(2 + 1e-6 * np.cos(turns), 0.5 + 1e-6 * np.sin(turns)) - bowl(2, 0.5)) / 1e-6
    assert slopes.argmax() == round(np.degrees(np.arctan2(3, 4)))
    assert slopes.max() == pytest.approx(5, abs=0.001)


def test_the_error_is_the_librarys_and_its_formula_agrees_with_nudging(lesson):
    hours, error = lesson["hours"], lesson["line_error"]
    assert error(2, 1, hours) == pytest.approx(nnlib.squared_error(lesson["marks"], 2 * hours + 1))
    nudged = lesson["gradient_by_nudging"](lambda w, b: error(w, b, hours), 2, 1)
    assert nudged == pytest.approx(lesson["line_gradient"](2, 1, hours))


def test_the_four_rates_are_slow_smooth_crossing_and_diverging(lesson):
    (_, slow, _), (smooth, good, _), (zigzag, rough, _), (_, wild, _) = (
        walk(lesson, "raw", rate) for rate in (0.001, 0.03, 0.066, 0.08)
    )
    assert all(np.all(np.diff(errors) < 0) for errors in (slow, good, rough))
    assert slow[-1] > 2 * good[-1] > 2 * rough[-1]
    assert np.all(np.diff(smooth[:, 0]) > 0)
    assert np.all(np.diff(np.sign(np.diff(zigzag[:20, 0]))) != 0)
    assert np.all(np.diff(wild) > 0)


def test_no_rate_reaches_the_cross_on_raw_inputs(lesson):
    for rate in np.geomspace(0.001, 3, 80):
        path, _, best = walk(lesson, "raw", rate)
        assert np.linalg.norm(path[-1] - best) > 1


def test_scaling_makes_the_bowl_round(lesson):
    assert walk(lesson, "scaled", 0.3)[1][-1] == pytest.approx(0.088, abs=0.0005)
    path, _, best = walk(lesson, "scaled", 1)
    assert path[1] == pytest.approx(best)
    assert walk(lesson, "scaled", 1.95)[1][-1] < 1 < walk(lesson, "scaled", 2.05)[1][-1]
