"""What lessons 00 and 01 say about their labs."""

import itertools

import numpy as np

from nnlib import Perceptron, datasets
from tools.lessons import run_lesson


def test_the_suggested_lines_make_no_mistake():
    lab = run_lesson("00")["two_lines"]
    lab.set(split_slope=-2, split_height=18, fit_slope=0.7, fit_height=2.1)
    assert "miss 0.3" in lab.frame().description
    assert ": 0 on the wrong side" in lab.frame().description
    lab = run_lesson("01")["admissions_line"]
    for w1, w2, b, score in [(2, 1, -18, "2.0"), (1, 0.5, -9, "1.0")]:
        lab.set(w1=w1, w2=w2, b=b)
        assert lab.frame().description.endswith(f"mistakes: 0      ★ scores z = {score}")


def test_xor_never_gets_past_three_of_four():
    xor, steps = datasets.gate("XOR"), np.linspace(-2, 2, 11)
    models = (Perceptron(w, b) for *w, b in itertools.product(steps, repeat=3))
    assert max(np.sum(model.predict(xor.X) == xor.y) for model in models) == 3
