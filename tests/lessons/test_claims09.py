"""What lesson 09 says about its labs, and the published numbers that it repeats."""

import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnlib import train
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("09", solved=True)


def test_udacitys_one_step(lesson):
    assert_allclose(lesson["change"], [0.0143892, 0.0287784], atol=1e-7)


def test_cross_entropy_pushes_harder(lesson):
    for z, times in [(0, 4), (-6, 405)]:
        lesson["two_deltas"].set(z=z)
        assert f"pushes {times} times" in lesson["two_deltas"].frame().description


def test_mazurs_example(lesson):
    assert_allclose(lesson["new_W1"], [[0.149780716, 0.24975114], [0.19956143, 0.29950229]], atol=1e-8)
    assert_allclose(lesson["new_W2"], [[0.35891648, 0.51130127], [0.408666186, 0.561370121]], atol=1e-8)
    assert_allclose([lesson["error"], lesson["new_error"]], [0.298371109, 0.29102777], atol=1e-8)
    assert_allclose(lesson["output_delta"], [0.1385, -0.0381], atol=5e-5)
    assert lesson["hidden_delta"][0] == pytest.approx(0.00877, abs=5e-6)
    with_biases = train(copy.deepcopy(lesson["mazur"]), [[0.05, 0.1]], [[0.01, 0.99]], 1, learning_rate=0.5)
    assert with_biases.loss[-1] == pytest.approx(0.28047145)


def test_the_gradient_check_sees_each_slip_and_a_large_nudge(lesson):
    def gap(**settings):
        lesson["gradient_check"].set(**settings)
        return float(lesson["gradient_check"].frame().description.split()[-1])

    assert gap(slip="none", nudge=1e-4) == 0
    assert gap(slip="slope left out", nudge=1e-4) > 0.1
    assert gap(slip="σ applied twice", nudge=1e-4) == pytest.approx(0.01, abs=0.002)
    assert gap(slip="none", nudge=3.0) > 0.005


def trained(lesson, start):
    lab = lesson["learn"]
    lab.set(start=start)
    frame = lab.advance(500)
    assert "Running on your backward" in frame.notes
    return lab.play.value.network, frame.description


def test_a_random_start_fences_in_the_disc(lesson):
    assert "100% right" in trained(lesson, "random")[1]


def test_equal_weights_stay_equal(lesson):
    net, description = trained(lesson, "all 0.5")
    assert np.ptp(net.weights[0], axis=1).max() < 1e-6
    assert float(description.split()[-1]) > 0.4


def test_zero_weights_never_move(lesson):
    net, _ = trained(lesson, "all 0")
    assert not np.concatenate(net.weights + net.biases, axis=None).any()
