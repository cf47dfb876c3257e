"""What lesson 15 says of its engine is what it does."""

import numpy as np
import pytest

from tools.lessons import read_lesson, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("15", solved=True)


def test_the_graphs_gradients_need_the_newest_first(lesson):
    found = {}
    for order in ("newest first", "as first reached"):
        leaves, loss = lesson["build"](2.0, 3.0, -4.0)
        values = lesson["history"](loss)
        lesson["pass_back"](values, lesson["walk"](order))
        found[order] = [leaf.grad for leaf in leaves]
    assert loss.data == 12
    assert found == {"newest first": [24, 16, 6], "as first reached": [6, 4, 6]}
    assert [lesson["by_nudging"]([2, 3, -4], i) for i in range(3)] == pytest.approx([24, 16, 6])


def test_the_engine_agrees_with_backpropagation_and_learns_xor(lesson):
    trainer, xor = lesson["start_xor"](), lesson["xor"]
    ours, by_hand = (
        lesson["engine_gradients"](trainer.network, xor.X, xor.y),
        trainer.network.gradients(xor.X, xor.y),
    )
    for a, b in zip([*ours[0], *ours[1]], [*by_hand[0], *by_hand[1]], strict=True):
        np.testing.assert_allclose(a, b)
    assert sum(p.size for p in trainer.network.parameter_arrays) == 13
    assert 200 < lesson["graph_size"] < 300
    lesson["xor_on_the_engine"].advance(150)
    assert lesson["xor_on_the_engine"].play.value.network.predict(xor.X).tolist() == xor.y.tolist()


def test_broadcasting_sums(lesson):
    g = lesson["arriving"]
    assert g[:, 0].tolist() == [1, 2, 4]
    assert lesson["gradient_for_b"]((4,), g).tolist() == g.sum(0).tolist()


def test_the_loop_zigzags_down_and_only_the_largest_rate_makes_it_grow(lesson):
    slow, good, wild = (
        np.concatenate([some for _, some in lesson["fit_the_wave"](rate)]) for rate in (0.02, 0.2, 0.5)
    )
    assert (np.diff(good) > 0).sum() > 20
    assert 10 * good[-3:].mean() < slow[-3:].mean() < slow[:3].mean()
    assert wild[-3:].mean() > 3 * wild[0]


def test_the_xor_lab_follows_another_forward_calculation():
    cells = {cell.id: cell.source for cell in read_lesson("15").cells}
    lesson = run_lesson("15", solved=True)
    lesson.run(
        cells["xor-idea"].replace("[neuron(x, W1[:, j], b1[j])", "[2 * neuron(x, W1[:, j], b1[j]) - 1")
    )
    lesson.run(cells["xor-lab"])
    lesson.labs[-1].advance(200)
    trainer = lesson.labs[-1].play.value
    assert trainer.history.loss[-1] < 0.05 and trainer.network.predict(trainer.X).tolist() == [0, 1, 1, 0]
