"""What lesson 05 says about its labs."""

import itertools

import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("05")


def last_number(lab, **values):
    lab.set(**values)
    return float(lab.frame().description.split()[-1])


def test_the_two_models_of_four_points(lesson):
    """True-class probabilities of 0.6, 0.2, 0.1, 0.7 cost 4.7795, and 0.7, 0.9, 0.8, 0.6 cost 1.1960."""
    for w1, w2, likelihood, cost in [(1, 0, 0.0084, 4.78), (0, 1, 0.3024, 1.20)]:
        assert last_number(lesson["likelihood"], w1=w1, w2=w2) == likelihood
        assert last_number(lesson["side_by_side"], w1=w1, w2=w2) == cost


def test_growing_separating_weights_keeps_lowering_the_cost(lesson):
    costs = [last_number(lesson["side_by_side"], w1=0, w2=w2) for w2 in (0, 1, 2, 4)]
    assert costs[0] == 2.77
    assert all(a > b > 0 for a, b in itertools.pairwise(costs))


def test_the_cheapest_and_dearest_gifts(lesson):
    lab, totals = lesson["gifts"], {}
    for gifts in itertools.product([False, True], repeat=3):
        lab.set(gift1=gifts[0], gift2=gifts[1], gift3=gifts[2])
        totals[gifts] = float(lab.frame().description.split()[-3].rstrip(","))
    assert totals[True, True, False] == min(totals.values()) == 0.69
    assert totals[False, False, True] == max(totals.values()) == 5.12


def test_lesson_ones_line_gets_below_a_tenth(lesson):
    assert last_number(lesson["mountain"], w1=2, w2=1, b=-18) < 0.1


def test_a_model_can_do_worse_than_ignorance(lesson):
    assert last_number(lesson["animal_doors"], door1=0, door2=1, door3=2) == 0.59
    assert last_number(lesson["animal_doors"], door1=2, door2=0, door3=0) == 2.17
