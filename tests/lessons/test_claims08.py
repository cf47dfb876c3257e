"""What lesson 08 says about its labs."""

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("08")


def test_the_gates_need_a_sharpness_of_2_2(lesson):
    assert lesson["p"] == pytest.approx(0.437, abs=5e-4)
    for sharpness, right in [(1, 2), (2.1, 2), (2.2, 4), (5, 4)]:
        lesson["sharpen"].set(sharpness=sharpness)
        assert f"{right} of 4 right" in lesson["sharpen"].frame().description


def test_a_mix_of_steps_jumps_and_a_mix_of_sigmoids_glides(lesson):
    def pictures(activation):
        for c in (-6, -5, -3, -2):
            lesson["mix"].set(activation=activation, c=c)
            yield lesson["mix"].frame().pixels.tobytes()

    assert len(set(pictures("step"))) == 2
    assert len(set(pictures("sigmoid"))) == 4


@pytest.mark.parametrize(("seed", "loss", "same_class"), [(1, "0.01", True), (6, "0.35", False)])
def test_training_lays_two_corners_together(lesson, seed, loss, same_class):
    lab, xor = lesson["bend"], lesson["xor"]
    lab.set(seed=seed)
    assert lab.advance(1000).description.endswith(f"E = {loss}")
    H = lab.play.value.network.layers(xor.X)[1]
    (pair,) = np.argwhere(np.triu(np.linalg.norm(H[:, None] - H, axis=2) < 0.05, 1))
    assert (xor.y[pair[0]] == xor.y[pair[1]]) == same_class


@pytest.mark.parametrize(("width", "learn"), [(2, 17), (3, 20)])
def test_a_spare_unit_rescues_every_start(lesson, width, learn):
    lesson["starts"].set(width=width)
    assert f"{learn} of 20" in lesson["starts"].advance(1000).description
