"""What lesson 04 says about its labs."""

import itertools

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("04")


def test_adding_to_every_score_leaves_the_third_panel_alone(lesson):
    lab = lesson["three_scores"]
    before = lab.frame()
    lab.set(add_to_all=1)
    after = lab.frame()
    assert "total 11.11" in before.description
    assert "total 30.19" in after.description
    edge = int(lab.canvas.places["third"].box.x0)
    assert np.array_equal(before.pixels[:, edge:], after.pixels[:, edge:])


def test_arrows_at_the_herds_make_no_mistake_at_any_confidence(lesson):
    lab, herd = lesson["three_regions"], lesson["herd"]
    assert "mistakes: 0 " not in lab.frame().description
    tips = np.array([herd.X[herd.y == k].mean(axis=0) for k in range(3)])
    for factor in (0.2, 1, 4):
        lab.set(tips=tips, multiply_scores=factor)
        assert "mistakes: 0 " in lab.frame().description


def test_only_one_hot_inputs_single_out_the_beaver(lesson):
    lab = lesson["dam_builder"]
    lab.set(w_walrus=-1)
    assert "One-hot: 3 of 3" in lab.frame().description
    for w, b in itertools.product([-1, -0.5, 0, 0.5, 1], repeat=2):
        lab.set(w=w, b=b)
        assert "As 0, 1, 2: 3 of 3" not in lab.frame().description
        lab.set(w_duck=-1.5, w_beaver=1.5, w_walrus=-1.5)
        assert "One-hot: 3 of 3" in lab.frame().description
