"""What lesson 12 says about its networks, how they compare with scikit-learn's, and how its pad reads."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from nnlib import datasets, plots, softmax
from nnlib.apps.digit_pad import to_picture
from nnlib.exercises.course.lesson12 import accuracy
from tools import handwriting
from tools.lessons import read_lesson, run_lesson

CELLS = {cell.id: cell.source for cell in read_lesson("12").cells}


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("12")


def test_penguins_come_within_a_point_of_scikit_learn(lesson):
    ours, theirs = [], []
    for seed in range(5):
        train, test = datasets.penguins().split(seed=seed)
        exec(CELLS["scaling-idea"], names := lesson.names | {"train": train, "test": test})
        X, test_X = (lesson["standardise"](part.X, train.X) for part in (train, test))
        peer = MLPClassifier((8,), "tanh", max_iter=2000, random_state=seed).fit(X, train.y)
        ours.append(accuracy(test.y, names["runs"]["standardised"][1]))
        theirs.append(peer.score(test_X, test.y))
    print(f"penguins: {np.mean(ours):.2%} against {np.mean(theirs):.2%}")
    assert np.mean(ours) > np.mean(theirs) - 0.01 > 0.95


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_digits_come_within_a_point_of_scikit_learn(lesson):
    peer = MLPClassifier((100,), max_iter=20, random_state=0).fit(lesson["more_X"], lesson["more_y"])
    theirs = peer.score(lesson["unseen_X"], lesson["unseen"].y)
    print(f"digits: {lesson['on_unseen']:.2%} against {theirs:.2%}")
    assert lesson["on_unseen"] > theirs - 0.01 > 0.95


def test_raw_penguins_all_get_one_answer_and_scaled_ones_are_learned(lesson):
    y, ((_, raw), (_, scaled)) = lesson["test"].y, lesson["runs"].values()
    assert set(raw.argmax(axis=1)) == {0}
    assert (round(accuracy(y, raw), 2), round(accuracy(y, scaled), 2)) == (0.44, 0.98)


def test_three_networks_are_as_accurate_but_their_total_wanders(lesson):
    three, one, test = lesson["three_networks"], lesson["one_softmax"], lesson["test"]
    assert accuracy(test.y, three(test.X)) == pytest.approx(accuracy(test.y, one(test.X)), abs=0.025)
    assert three(plots.grid(lesson["bills"].limits)).sum(axis=1).min() < 0.7
    assert np.sum(three(plots.grid(((30, 42), (12, 15)))) > 0.5, axis=1).max() == 2


def test_the_softmax_layers_delta(lesson):
    np.testing.assert_allclose(lesson["by_nudging"], softmax([2, 1, 0]) - [0, 1, 0], atol=1e-6)


def test_the_layer_learns_a_ring_for_zero(lesson):
    trainer = lesson["start_layer"]()
    for _ in range(100):
        trainer.epoch()
    P = trainer.network.predict_proba(lesson["unseen_X"])
    assert accuracy(lesson["unseen"].y, P) == pytest.approx(0.89, abs=0.01)
    zero = lesson["weights_of"](0, trainer.network)
    assert zero[6:8, 6:8].max() < 0 < zero[6:9, [3, 10]].mean(axis=0).min()


def test_leaning_moves_the_top_one_way_and_the_bottom_the_other(lesson):
    upright = np.zeros((1, 28, 28))
    upright[0, 4:25, 14] = 1
    assert lesson["leaning"](upright, 0.25)[0, [6, 14, 22]].argmax(axis=1).tolist() == [16, 14, 12]
    assert upright[0, :, 14].sum() == 21


def test_the_reader_does_better_on_what_it_has_seen(lesson):
    assert lesson["on_seen"] > 0.998 and 0.97 < lesson["on_unseen"] < 0.98


def test_fours_and_nines_are_confused_and_some_mistakes_are_confident(lesson):
    truth, P = lesson["unseen"].y[lesson["mistakes"]], lesson["unseen_P"][lesson["mistakes"]]
    pairs = [{a, b} for a, b in zip(truth, P.argmax(axis=1), strict=True)]
    assert pairs.count({4, 9}) >= 3  # an average pair has one
    assert P.max() > 0.9


def read(lesson, drawn):
    return lesson["reader"].predict(lesson["halved"](np.array([to_picture(strokes) for strokes in drawn])))


@pytest.mark.parametrize("hands", ["SHAPES", "OTHER_SHAPES"])
def test_the_reader_reads_varied_hands(lesson, hands):
    drawn, y = handwriting.drawings(60, seed=1, hands=getattr(handwriting, hands))
    right = read(lesson, drawn) == y
    print(f"{hands}: {right.mean():.1%}; by digit {right.reshape(10, -1).mean(axis=1).round(2)}")
    assert right.mean() >= 0.95


def test_a_one_with_a_long_first_stroke_is_often_misread(lesson):
    rng = np.random.default_rng(0)
    assert np.mean(read(lesson, [handwriting.write("04 59 59 50", rng) for _ in range(40)]) == 1) < 0.7


def test_the_labs_stay_consistent_when_the_reader_is_replaced(lesson):
    *_, browse, pad = lesson.labs
    browse.set(mistake=len(lesson["mistakes"]))
    before, names = [lab.frame().pixels for lab in (browse, pad)], dict(lesson.names)
    lesson.run("reader = Network([196, 10]); unseen_P = reader.predict_proba(unseen_X); mistakes = [0]")
    for lab, pixels in zip((browse, pad), before, strict=True):
        assert np.array_equal(lab.frame().pixels, pixels)
    lesson.run(CELLS["mistakes-lab"])
    wrong = np.sum(lesson["reader"].predict(lesson["unseen_X"]) != lesson["unseen"].y)
    assert lesson["browse"].controls["mistake"].max == wrong > 1000
    lesson.names.update(names)
