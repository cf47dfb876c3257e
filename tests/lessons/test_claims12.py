"""What lesson 12 says about its labs, and how its networks compare with scikit-learn's."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from nnlib import datasets, plots
from nnlib.exercises.course.lesson12 import accuracy
from tools.lessons import read_lesson, run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("12")


def rerun(lesson, cell_with, **names):
    """The lesson's variables after running one of its cells again, on other data."""
    (cell,) = (c for c in read_lesson("12").cells if c.cell_type == "code" and cell_with in c.source)
    names = lesson.names | names
    exec(cell.source, names)
    return names


def test_penguins_come_within_a_point_of_scikit_learn(lesson):
    ours, theirs = [], []
    for seed in range(5):
        train, test = datasets.penguins().split(seed=seed)
        _, P = rerun(lesson, "def penguin_run", train=train, test=test)["penguin_run"](True)
        X, test_X = (lesson["standardise"](part.X, train.X) for part in (train, test))
        peer = MLPClassifier((8,), "tanh", max_iter=2000, random_state=seed).fit(X, train.y)
        ours.append(accuracy(test.y, P))
        theirs.append(peer.score(test_X, test.y))
    print(f"penguins: {np.mean(ours):.2%} against {np.mean(theirs):.2%}")
    assert np.mean(ours) > np.mean(theirs) - 0.01 > 0.95


def test_digits_come_within_a_point_of_scikit_learn(lesson):
    ours, theirs = [], []
    for seed in range(5):
        seen, unseen = datasets.digits().split(seed=seed)
        data = {"seen": seen, "unseen": unseen, "seen_X": seen.X / 16, "unseen_X": unseen.X / 16}
        peer = MLPClassifier((100,), max_iter=1000, random_state=seed).fit(seen.X / 16, seen.y)
        ours.append(accuracy(unseen.y, rerun(lesson, "reader = ", **data)["unseen_P"]))
        theirs.append(peer.score(unseen.X / 16, unseen.y))
    print(f"digits: {np.mean(ours):.2%} against {np.mean(theirs):.2%}")
    assert np.mean(ours) > np.mean(theirs) - 0.01 > 0.95


def test_raw_penguins_all_get_one_answer_and_scaled_ones_are_learned(lesson):
    y, raw, scaled = lesson["test"].y, lesson["penguin_run"](False)[1], lesson["penguin_run"](True)[1]
    assert set(raw.argmax(axis=1)) == {0}
    assert (round(accuracy(y, raw), 2), round(accuracy(y, scaled), 2)) == (0.44, 0.98)


def test_three_networks_are_as_accurate_but_their_total_wanders(lesson):
    three, one = lesson["approaches"].values()
    test, plane = lesson["test"], plots.grid(lesson["bills"].limits)
    assert accuracy(test.y, three(test.X)) == pytest.approx(accuracy(test.y, one(test.X)), abs=0.025)
    assert three(plane).sum(axis=1).min() < 0.7
    assert (three(plane) > 0.5).sum(axis=1).max() == 2


def test_the_stencils(lesson):
    lesson["templates"].advance(60)
    layer = lesson["templates"].play.value.network
    assert accuracy(lesson["unseen"].y, layer.predict_proba(lesson["unseen_X"])) > 0.9
    zero = layer.weights[0][:, 0].reshape(8, 8)
    assert zero[3:5, 3:5].max() < 0 < zero[2:6, [2, 5]].mean(axis=0).min()


def test_eights_suffer_most_and_some_mistakes_are_confident(lesson):
    truth, P = lesson["unseen"].y[lesson["mistakes"]], lesson["unseen_P"][lesson["mistakes"]]
    assert np.bincount(truth).argmax() == 8
    assert np.bincount(P[truth == 8].argmax(axis=1)).argmax() == 1
    assert P.max() > 0.9
