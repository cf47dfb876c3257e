"""What lesson 02 says about its labs and its worked examples."""

from dataclasses import replace

import numpy as np
import pytest

from nnlib import Perceptron, datasets, perceptron_updates
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("02")


def test_one_nudge_helps_and_a_larger_one_rescues(lesson):
    lab = lesson["one_nudge"]
    assert lab.frame().description.endswith("−4.5 (grey) becomes −1.7")
    lab.set(learning_rate=0.35)
    assert lab.frame().description.endswith("+0.4")
    lab.set(label=0)
    assert lab.frame().description.endswith("no nudge")


def test_the_rate_makes_the_line_creep_or_lurch(lesson):
    slow, usual, fast = ([n for _, n, _ in lesson["moments"]("random", rate)] for rate in (0.05, 0.1, 0.5))
    assert (usual[0], usual[-1], len(usual) - 1) == (28, 0, 9)
    assert len(slow) > 2 * len(usual)
    assert max(np.diff(slow)) > 0
    assert max(np.diff(fast)) > 0


def test_every_run_fits_its_axes_and_from_zero_the_rate_only_scales(lesson):
    unit = lesson["moments"]("zero", 1)[-1][0]
    for rate in np.linspace(0.05, 0.5, 10):
        assert len(lesson["moments"]("random", rate)) <= 31
        model = lesson["moments"]("zero", rate)[-1][0]
        assert np.allclose([*model.w, model.b], rate * np.append(unit.w, unit.b))


def test_raw_marks_take_far_longer_but_settle(lesson):
    assert 500 < len(lesson["updates"]) < 1000


def test_li_hangs_example_2_1_in_both_orders(lesson):
    assert [(u.row, *u.after.w, u.after.b) for u in lesson["by_hand"]] == [
        (0, 3, 3, 1), (2, 2, 2, 0), (2, 1, 1, -1), (2, 0, 0, -2),
        (0, 3, 3, -1), (2, 2, 2, -2), (2, 1, 1, -3),
    ]  # fmt: skip
    X, y, model = np.array(lesson["abc"]), np.array(lesson["signs"]), Perceptron([0, 0])
    for row in map("ABC".index, "ACCCBCCCACC"):
        (update,) = perceptron_updates(model, X[[row]], y[[row]], limit=1, form="sign")
        model = update.after
    assert (*model.w, model.b) == (2, 1, -5)
    assert np.all(y * model.scores(X) > 0)


def test_every_order_gives_its_own_perfect_line_and_some_graze(lesson):
    data = lesson["students"]
    margins = [min((2 * data.y - 1) * m.scores(data.X)) / np.hypot(*m.w) for m in lesson["finals"]]
    assert len(set(np.round(margins, 6))) == 20
    assert 0 < min(margins) < 0.03


def test_a_point_among_the_other_class_never_settles(lesson):
    lab, X = lesson["settling"], lesson["ten"].X.copy()
    assert "Settled in" in lab.frame().description
    X[-1] = -2, -2
    data = replace(lesson["ten"], X=X)
    lab.set(data=data)
    assert "Not settled" in lab.frame().description
    mistakes = [np.sum(model.predict(X) != data.y) for model in lesson["each_epoch"](data)]
    assert max(mistakes[20:]) > min(mistakes[20:]) > 0


def test_the_open_problems_classes_overlap(lesson):
    data = datasets.admissions(noise=3)
    assert len(list(perceptron_updates(Perceptron([0, 0]), data.X - 5, data.y, limit=3000))) == 3000


def test_a_frame_rings_a_mistake_of_the_line_that_it_fills(lesson):
    lab, students = lesson["learning"], lesson["students"]
    lab.set(start="random", learning_rate=0.1)
    for step in range(9):
        assert "now" in lab.frame([("seek", step)]).description
        plane = lab.canvas.axes[0]
        (ringed,) = (line.get_xydata()[0] for line in plane.lines if line.get_mfc() == "none")
        (label,) = set(students.y[np.all(ringed == students.X, axis=1)])
        assert plane.patches[-1].get_path().contains_point(ringed) != label  # the last fill is class 1's
