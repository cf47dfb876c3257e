"""What lesson 01 says about its labs."""

import itertools

import numpy as np
import pytest

from nnlib import Perceptron
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("01")


@pytest.mark.parametrize(("w", "b"), [([2, 1], -18), ([1, 0.5], -9)])
def test_the_suggested_line_and_its_half_are_the_same_perfect_line(lesson, w, b):
    students = lesson["students"]
    assert np.array_equal(Perceptron(w, b).predict(students.X), students.y)
    assert lesson["signed_distance"](np.array([7, 6]), np.array(w), b) == pytest.approx(2 / 5**0.5)


@pytest.mark.parametrize(("gate", "most"), [("AND", 4), ("OR", 4), ("NOT", 4), ("XOR", 3)])
def test_one_line_makes_every_gate_but_xor(lesson, gate, most):
    lines = itertools.product(np.linspace(-2, 2, 5), np.linspace(-2, 2, 5), np.linspace(-2.5, 2.5, 6))
    assert max(lesson["rows_right"](gate, np.array(w), b).sum() for *w, b in lines) == most
