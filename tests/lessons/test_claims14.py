"""What lesson 14's prose says of the penguins."""

import numpy as np
import pytest

from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("14")


def test_the_steps_one_by_one_are_what_prepare_does(lesson):
    by_hand = lesson["scale"](lesson["encoded"])
    assert (lesson["filled"].shape[1], by_hand.shape[1]) == (7, 10)
    assert np.array_equal(by_hand, lesson["penguins"].train.X)
    assert 200 < lesson["filled"].eval("body_mass_g / bill_depth_mm").median() < 260


def test_scaling_by_themselves_ruins_the_gentoos_but_hardly_shows_on_all(lesson):
    def share_right(arrivals, scaled_by):
        X, y = lesson["arriving"](arrivals, scaled_by)
        return np.mean(lesson["small"].predict(X) == y)

    assert share_right("Gentoo", "training rows") > 0.9
    assert share_right("Gentoo", "themselves") < 0.5
    assert share_right("all", "themselves") == pytest.approx(share_right("all", "training rows"), abs=0.03)


def test_the_miss_in_grams(lesson):
    assert lesson["miss"] == pytest.approx(230, abs=10)
    assert lesson["masses"].baseline == pytest.approx(3 * lesson["miss"], rel=0.1)


@pytest.mark.parametrize(("label", "about"), [("species", 0.99), ("sex", 0.9), ("island", 0.72)])
def test_accuracies_and_that_the_hidden_layer_adds_little(lesson, label, about):
    lab, test = lesson["contest"], lesson["questions"][label].test
    lab.set(label=label)
    lab.advance(200)
    for trainer in lab.play.value.values():
        assert np.mean(trainer.network.predict(test.X) == test.y) == pytest.approx(about, abs=0.04)
    if label == "sex":
        history = lab.play.value["network"].history
        assert history.loss[200] < history.loss[20] and history.test_loss[200] > history.test_loss[20]


def test_who_lives_where(lesson):
    islands = lesson["table"].groupby("species")["island"].unique()
    assert (len(islands["Adelie"]), list(islands["Chinstrap"])) == (3, ["Dream"])
    grid = lesson["penguins"].grid("bill_length_mm", "island")
    chinstrap = lesson["trainer"].network.predict(grid.X).reshape(grid.shape) == 1
    assert grid.ys[chinstrap.sum(axis=1).argmax()] == "Dream"


def test_the_network_is_sure_of_an_island_that_it_never_saw(lesson):
    stranger = lesson["penguins"].predict(lesson["trainer"].network, lesson["newcomers"]).iloc[2]
    assert stranger["P(Adelie)"] > 0.98 and "Anvers was not seen" in stranger["prediction note"]
