"""What lesson 03 says about its labs."""

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("03")


def title(lab, **settings):
    lab.set(**settings)
    return lab.frame().description


def test_near_the_start_the_count_is_flat_and_the_penalty_slopes(lesson):
    wrong, penalties = lesson["judge"](np.arange(65, 76), 1.0)
    assert np.ptp(wrong.sum(axis=1)) == 0
    assert np.all(np.diff(penalties.mean(axis=1)) > 0.002)


def test_the_two_errors_prefer_different_angles(lesson):
    wrong, penalties = lesson["judge"](np.arange(121), 1.0)
    counts, best = wrong.sum(axis=1), penalties.mean(axis=1).argmin()
    assert abs(best - 30) <= 3
    assert counts[50] == counts.min() < counts[best]


def test_no_line_is_perfect_and_both_curves_fit_their_axes(lesson):
    for offset in np.linspace(0, 2, 101):
        assert lesson["judge"](np.arange(360), offset)[0].sum(axis=1).min() > 0
        wrong, penalties = lesson["judge"](np.arange(-30, 121), offset)
        assert wrong.sum(axis=1).max() <= 8
        assert penalties.mean(axis=1).max() <= 1.2


def test_shrinking_changes_no_decision(lesson):
    assert title(lesson["shrinking"], scale=2) == title(lesson["shrinking"], scale=0.05)


def test_a_keen_student_drags_the_least_squares_boundary_past_others(lesson):
    assert lesson["squares"].frame().description.endswith("mistakes: 0")
    assert title(lesson["squares"], keenest=30).endswith("mistakes: 2")


def test_scale_is_confidence_except_on_the_line(lesson):
    lab = lesson["probabilities"]
    assert title(lab, scale=0.05).endswith("0.52")
    assert title(lab, scale=4).endswith("1.00")
    assert title(lab, student=np.array([0.0, 3.0])).endswith("0.50")
