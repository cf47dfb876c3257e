"""What lesson 04 says about its labs."""

import itertools

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("04")


def test_adding_to_every_score_changes_the_total_but_no_probability(lesson):
    for shift, total in [(0, 11.11), (1, 30.19)]:
        exponentials, probabilities = lesson["exp_then_divide"](np.array([2, 1, 0]) + shift)
        assert exponentials.sum() == pytest.approx(total, abs=0.005)
        assert probabilities == pytest.approx([0.6652, 0.2447, 0.0900], abs=1e-4)


@pytest.mark.parametrize("shift", [-1, -0.05, 0.05, 0.35])
def test_the_scores_on_show_are_exact_and_give_the_exponentials_on_show(lesson, shift):
    lab = lesson["three_scores"]
    lab.set(add_to_all=shift)
    lab.frame()
    scores, exponentials = (
        [float(text.get_text().replace("−", "-")) for text in ax.texts] for ax in lab.canvas.axes[:2]
    )
    assert scores == pytest.approx([2 + shift, 1 + shift, shift])
    assert exponentials == pytest.approx(np.exp(scores), abs=0.005)


def test_arrows_at_the_herds_make_no_mistake_at_any_confidence(lesson):
    herd = lesson["herd"]

    def model(weights, biases=(0, 0, 0)):
        return lesson["class_probabilities"](herd.X, np.array(weights), biases)

    assert np.any(model(lesson["three_regions"].controls["tips"].start).argmax(axis=1) != herd.y)
    tips = np.array([herd.X[herd.y == k].mean(axis=0) for k in range(3)])
    unsure, sure = model(0.2 * tips), model(4 * tips)
    assert np.array_equal(unsure.argmax(axis=1), herd.y)
    assert np.array_equal(sure.argmax(axis=1), herd.y)
    assert np.all(sure.max(axis=1) > unsure.max(axis=1))
    assert np.all(model(tips, [0, 0, 1])[:, 2] > model(tips)[:, 2])


def test_only_one_hot_inputs_single_out_the_beaver(lesson):
    for w, b in itertools.product(np.arange(-15, 16) / 10, np.arange(-10, 11) / 10):
        assert list(lesson["scores_from_number"](w, b) >= 0) != [False, True, False]
    for b in (-1, 0, 1):
        assert list(lesson["scores_from_one_hot"]([-1.5, 1.5, -1.5], b) >= 0) == [False, True, False]
