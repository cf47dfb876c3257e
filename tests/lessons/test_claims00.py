"""What lesson 00 says about its two lines."""

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("00")


def test_the_first_fit_is_poor_and_a_good_one_is_in_reach(lesson):
    def miss(slope, height):
        return np.abs(lesson["predict_mark"](lesson["hours"], slope, height) - lesson["marks"]).mean()

    assert miss(0.7, 2.1) < 0.5 < miss(0.1, 4)


def test_the_suggested_split_makes_no_mistake_and_admits_the_star(lesson):
    students, admitted = lesson["students"], lesson["predict_admitted"]
    assert np.array_equal(admitted(*students.X.T, -2, 18), students.y)
    assert not np.array_equal(admitted(*students.X.T, -0.5, 7), students.y)
    assert admitted(7, 6, -2, 18)
