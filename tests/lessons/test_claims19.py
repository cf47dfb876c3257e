"""What lesson 19 says of attention and of its transformer is true."""

import numpy as np
import pytest

from tools.lessons import finished, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("19", solved=True)


@pytest.fixture(scope="module")
def run(lesson):
    return finished(lesson["new_trainer"](), 2000)


def test_the_worked_query(lesson):
    weights, result = lesson["look_up"](np.array([1, 1]))
    assert weights.round(2).tolist() == [0.72, 0.27, 0.01]
    assert result.round(1).tolist() == [2.9, 1.1]


def test_dividing_keeps_the_weights_spread(lesson):
    not_divided, divided = lesson["weight_tables"](256, masked=False)
    assert not_divided.max(axis=1).mean() > 0.85 > 0.55 > divided.max(axis=1).mean()
    assert lesson["weight_tables"](64, masked=True)[1][0].tolist() == [1, 0, 0, 0, 0, 0]


def test_it_beats_the_earlier_models_with_mostly_new_names(lesson, run):
    assert sum(p.data.size for p in run.network.parameters()) == 19_419
    assert run.history.test_loss[-1] == pytest.approx(2.07, abs=0.015)
    for temperature in (0.8, 1):
        invented = lesson["invent"](run.network, 300, temperature)
        assert np.mean([name not in lesson["known"] for name in invented]) > 0.5


def test_no_position_sees_a_later_one(run):
    one, other = run.network.scores([[0, 5, 13, 13, 1], [0, 5, 13, 9, 12]])
    assert one[:3] == pytest.approx(other[:3], abs=1e-5)
    assert abs(one[3] - other[3]).max() > 0.1


def test_a_head_learns_to_look_one_letter_back(lesson, run):
    def most_on_the_letter_before(model):
        heads = np.concatenate(lesson["attention_weights"](model, "isabella"))
        return max(np.diagonal(head, -1)[2:].mean() for head in heads)

    assert most_on_the_letter_before(run.network) > 0.6
    assert most_on_the_letter_before(lesson["new_trainer"]().network) < 0.4
