"""What lesson 03 says about its labs."""

import numpy as np
import pytest

import nnlib
from nnlib.plots.shapes import Shape
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("03")


def errors(lesson, angles, offset):
    """The count of mistakes and the mean penalty at each angle."""
    wrong, penalties = lesson["judge"]((lesson["students"].X @ lesson["unit_arrow"](angles)).T - offset)
    return wrong.sum(axis=1), penalties.mean(axis=1)


def test_near_the_start_the_count_is_flat_and_the_penalty_slopes(lesson):
    counts, penalties = errors(lesson, np.arange(65, 76), 1.0)
    assert np.ptp(counts) == 0
    assert np.all(np.diff(penalties) > 0.002)


def test_the_two_errors_prefer_different_angles(lesson):
    counts, penalties = errors(lesson, np.arange(121), 1.0)
    assert abs(penalties.argmin() - 30) <= 3
    assert counts[50] == counts.min() < counts[penalties.argmin()]


def test_no_line_is_perfect_and_both_curves_fit_their_axes(lesson):
    for offset in np.linspace(0, 2, 101):
        assert errors(lesson, np.arange(360), offset)[0].min() > 0
        counts, penalties = errors(lesson, np.arange(-30, 121), offset)
        assert counts.max() <= 8
        assert 0.001 < penalties.min() < penalties.max() <= 1.2


def test_halving_the_weights_halves_the_loss_but_not_the_distances(lesson):
    w = lesson["unit_arrow"](110)
    (distance,) = errors(lesson, np.array([110]), 1)[1]
    assert distance > 0.1
    assert lesson["both_errors"](w, -1) == pytest.approx((distance, distance))
    assert lesson["both_errors"](w / 2, -0.5) == pytest.approx((distance, distance / 2))


def test_squared_error_is_the_librarys(lesson):
    y, p = np.random.default_rng(0).normal(size=(2, 7))
    assert lesson["squared_error"](y, p) == pytest.approx(nnlib.squared_error(y, p))
    assert (lesson["squared_error"](1, 6), lesson["squared_error"](1, -1)) == (12.5, 2)


def test_one_long_study_moves_the_least_squares_boundary_past_two_students(lesson):
    (w, b), (far_w, far_b) = (lesson["best_line"]([*range(1, 10), most]) for most in (12, 30))
    assert 5 < -b / w < 6
    assert round(30 * w + b) == 6
    assert 7 < -far_b / far_w < 8


@pytest.mark.parametrize("most", [12, 16, 16.5, 24.5, 25, 25.5, 30])  # at 25 the boundary is exactly 7
def test_the_ringed_students_are_those_who_passed_below_the_rounded_boundary(lesson, most):
    lab, (w, b) = lesson["squares"], lesson["best_line"]([*range(1, 10), most])
    lab.set(most_hours=most)
    lab.frame()
    (rings,) = (shape for shape in lab.canvas.axes[0].findobj(Shape) if shape.fill is None)
    assert list(rings.path.vertices[:, 0]) == [hours for hours in (6, 7, 8, 9) if hours < round(-b / w, 2)]


def test_the_smooth_step_keeps_its_middle_and_approaches_the_step(lesson):
    assert lesson["smooth_step"](0, 0.2) == lesson["smooth_step"](0, 50) == 0.5
    assert lesson["smooth_step"](np.array([-1, 1]), 50) == pytest.approx([0, 1])


def test_scale_is_confidence_except_on_the_line(lesson):
    X, w, b = np.array([[2, 2.5], [0, 3]]), np.array([0.9, 0.4]), -1.2
    assert lesson["chance_of_admission"](X, 0.05 * w, 0.05 * b) == pytest.approx([0.52, 0.5], abs=0.001)
    assert lesson["chance_of_admission"](X, 4 * w, 4 * b) == pytest.approx([0.998, 0.5], abs=0.001)
