"""What lesson 18 says of its tables and runs is what they do."""

import numpy as np
import pytest

from nnlib import softmax
from tools.lessons import finished, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("18", solved=True)


@pytest.fixture(scope="module")
def wide(lesson):
    return finished(lesson["wide_trainer"](), 3000)


def test_counting_pairs(lesson):
    q, u = (lesson["alphabet"].index(letter) for letter in "qu")
    assert (lesson["counts"][q, u], lesson["counts"][q].sum()) == (203, 289)
    loss = -np.log(lesson["counted"][lesson["X_val"][:, -1], lesson["y_val"]]).mean()
    assert loss == pytest.approx(2.43, abs=0.005)
    assert finished(lesson["pair_trainer"](), 1500).history.test_loss[-1] == pytest.approx(loss, abs=0.015)


@pytest.mark.parametrize("seed", [1, 4])
def test_the_vowels_gather(lesson, seed):
    points = finished(lesson["name_trainer"](seed=seed), 3000).network.embedding.W.data[1:]
    vowel = np.array([letter in "aeiouy" for letter in lesson["alphabet"][1:]])
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    assert apart[vowel][:, vowel].mean() < 0.6 * apart[vowel][:, ~vowel].mean()


def test_three_letters_say_when_a_name_ends(lesson, wide):
    scores = [lesson["next_scores"](wide.network, lesson["alphabet"], b) for b in ("n", "ann", "jackson")]
    n, ann, jackson = softmax(scores)[:, 0]
    assert jackson > 0.5 > ann > n
    assert wide.history.test_loss[-1] == pytest.approx(2.19, abs=0.01)


def test_a_cold_model_repeats_itself(lesson, wide):
    def different(temperature):
        return len({lesson["invent"](wide.network, lesson["alphabet"], temperature, s) for s in range(40)})

    assert different(0.05) < 15 < 35 < different(0.8)


def test_forty_dinosaurs_are_overfitted(lesson):
    history = finished(lesson["own_trainer"](lesson["dinosaurs"]), 900).history
    lowest = np.argmin(history.test_loss)
    assert lowest > 0 and history.test_loss[-1] > 1.2 * history.test_loss[lowest]
    assert history.loss[-1] < history.loss[lowest]


def test_words_in_any_script(lesson):
    words, alphabet = lesson["read_words"]("Zoe\u0308, zoë\n北京、上海。 Αθήνα")
    assert words == ["zoë", "北京", "上海", "αθήνα"]
    assert set(alphabet) == set(".".join(words))
