"""What lesson 06 says about slopes, learning rates and scaling."""

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("06", solved=True)


def walk(lesson, inputs, rate):
    """The descent lab's path from its first start, the error along it, and the best point."""
    x, start = lesson["inputs_by_name"][inputs], lesson["descent"].controls["start"].start
    path = lesson["descend"](lambda point: lesson["line_gradient"](*point, x), start, rate, 50)
    return path, lesson["landscapes"][inputs](*path.T), np.polyfit(x, lesson["marks"], 1)


def test_the_slope_settles_on_twice_w(lesson):
    for h, slope in [(0.1, "6.10"), (0.001, "6.00")]:
        lesson["ball"].set(w=3, h=h)
        assert lesson["ball"].frame().description.endswith(f"slope {slope}")


def test_the_slope_along_the_gradient_is_its_length(lesson):
    for direction, slope in [(37, "5.0"), (217, "−5.0"), (0, "4.0"), (90, "3.0")]:
        lesson["compass"].set(direction=direction)
        assert lesson["compass"].frame().description.endswith(f"(4.0, 3.0) slope that way: {slope}")


def test_the_formula_agrees_with_nudging(lesson):
    nudged = [lesson["along_w"], lesson["along_b"]]
    assert nudged == pytest.approx(lesson["line_gradient"](2, 1, lesson["hours"]))


def test_crawling_converging_zigzagging_and_diverging(lesson):
    (_, slow, _), (smooth, good, _), (zigzag, rough, _), (_, wild, _) = (
        walk(lesson, "raw", rate) for rate in (0.001, 0.03, 0.066, 0.08)
    )
    assert all(np.all(np.diff(errors) < 0) for errors in (slow, good, rough))
    assert slow[-1] > 2 * good[-1] > 2 * rough[-1]
    assert np.all(np.diff(smooth[:, 0]) > 0)
    assert np.all(np.diff(np.sign(np.diff(zigzag[:20, 0]))) != 0)
    assert np.all(np.diff(wild) > 0)
    for rate in (0.066, 0.08):
        lesson["descent"].set(learning_rate=rate)
        assert ("diverging" in lesson["descent"].frame().description) == (rate == 0.08)


def test_no_rate_reaches_the_cross_on_raw_inputs(lesson):
    for rate in np.geomspace(0.001, 3, 80):
        path, _, best = walk(lesson, "raw", rate)
        assert np.linalg.norm(path[-1] - best) > 1


def test_scaling_makes_the_bowl_round(lesson):
    assert walk(lesson, "scaled", 0.3)[1][-1] == pytest.approx(0.088, abs=0.0005)
    path, _, best = walk(lesson, "scaled", 1)
    assert path[1] == pytest.approx(best)
    assert walk(lesson, "scaled", 1.95)[1][-1] < 1 < walk(lesson, "scaled", 2.05)[1][-1]
