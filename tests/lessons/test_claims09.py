"""What lesson 09 says about backpropagation, and the published numbers that it repeats."""

import copy
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnlib import Network, sigmoid, train
from tools.lessons import read_lesson, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("09", solved=True)


def test_udacitys_one_step(lesson):
    assert_allclose(lesson["change"], [0.0143892, 0.0287784], atol=1e-7)


@pytest.mark.parametrize(("z", "times"), [(0, 4), (-6, 405)])
def test_cross_entropy_has_the_larger_delta(lesson, z, times):
    entropy, squared = (
        lesson[f"delta_of_{name}"](sigmoid(z), 1) for name in ("cross_entropy", "squared_error")
    )
    assert entropy / squared == pytest.approx(times, rel=0.002)


def test_the_graph_gives_the_same_step_and_no_gradient_at_the_right_answer(lesson):
    gradient = lesson["backwards"](lesson["forwards"](0.5, -0.5))
    assert gradient["z"] == pytest.approx(-0.0288, abs=5e-5)
    assert_allclose([-0.5 * gradient["w1"], -0.5 * gradient["w2"]], lesson["change"])
    exact = lesson["forwards"](0.5, -0.25)
    assert exact["E"] == 0 and not any(lesson["backwards"](exact).values())


def test_mazurs_example(lesson):
    assert_allclose(lesson["new_W1"], [[0.149780716, 0.24975114], [0.19956143, 0.29950229]], atol=1e-8)
    assert_allclose(lesson["new_W2"], [[0.35891648, 0.51130127], [0.408666186, 0.561370121]], atol=1e-8)
    assert_allclose([lesson["error"], lesson["new_error"]], [0.298371109, 0.29102777], atol=1e-8)
    assert_allclose(lesson["output_delta"], [0.1385, -0.0381], atol=5e-5)
    assert lesson["hidden_delta"][0] == pytest.approx(0.00877, abs=5e-6)
    with_biases = train(copy.deepcopy(lesson["mazur"]), [[0.05, 0.1]], [[0.01, 0.99]], 1, learning_rate=0.5)
    assert with_biases.loss[-1] == pytest.approx(0.28047145)


def test_the_labs_keep_their_numbers_when_a_later_cell_reuses_the_names():
    lesson = run_lesson("09")
    labs = lesson["graph"], lesson["every_number"]
    before = [lab.advance(7).pixels for lab in labs]
    lesson.run("hidden = outputs = inputs = W1 = W2 = x = y = w = np.ones((128, 4))")
    for lab, pixels in zip(labs, before, strict=True):
        assert np.array_equal(lab.frame([("reset", 0), ("advance", 7)]).pixels, pixels)


def test_the_tables_of_the_worked_batch(lesson):
    text = "".join(cell.source for cell in read_lesson("09").cells if cell.id.startswith("batch-"))
    X, Y, W1, W2, *results = (
        np.array([row.split("&") for row in table.split(r"\\")], dtype=float)
        for table in re.findall(r"\\begin{bmatrix}(.*?)\\end{bmatrix}", text)
    )
    net = Network([2, 2, 1], "sigmoid")
    net.weights = [W1, W2]
    _, H, P = net.layers(X)
    (dW1, dW2), (db1, db2) = net.gradients(X, Y[:, 0])
    delta, slopes = (P - Y) / 3, H * (1 - H)
    exact = [H, P, delta, delta @ W2.T, slopes, delta @ W2.T * slopes, dW1, dW2, [db1], [db2]]
    for shown, table in zip(results, exact, strict=True):
        assert_allclose(shown, np.round(table, 3))


def test_the_gradient_check_sees_each_slip_and_a_large_nudge(lesson):
    def gaps(slip, nudge=1e-4):
        return np.abs(np.subtract(*lesson["both_ways"](slip, nudge)))

    assert gaps("none").max() < 5e-9
    assert gaps("σ applied twice").max() == pytest.approx(0.01, abs=0.002)
    assert gaps("none", nudge=3.0).max() > 0.005
    without_slope, right = lesson["both_ways"]("slope left out", 1e-4)
    layer_1 = np.r_[:6, 9:12]
    assert np.all(np.abs(without_slope[layer_1]) > np.abs(right[layer_1]))
    assert np.delete(gaps("slope left out"), layer_1).max() < 5e-9


def trained(lesson, start):
    trainer = lesson["new_trainer"](start)
    for _ in range(500):
        trainer.epoch()
    return trainer


def test_a_random_start_encloses_the_disc(lesson):
    trainer = trained(lesson, "random")
    assert np.array_equal(trainer.network.predict(trainer.X), trainer.y)


def test_equal_weights_stay_equal(lesson):
    trainer = trained(lesson, "all 0.5")
    assert np.ptp(trainer.network.weights[0], axis=1).max() < 1e-6
    assert trainer.history.loss[-1] > 0.4


def test_zero_weights_never_move(lesson):
    net = trained(lesson, "all 0").network
    assert not np.concatenate(net.weights + net.biases, axis=None).any()
