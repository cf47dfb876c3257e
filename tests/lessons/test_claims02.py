"""What lesson 02 says about its labs and its worked examples."""

from dataclasses import replace

import numpy as np
import pytest

from nnlib import Perceptron, datasets, perceptron_updates
from nnlib.plots.shapes import Shape
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("02")


RATES = np.arange(5, 51) / 100  # every place on the slider


def counts(lesson, start, rate):
    """The number of mistakes before each update, and after the last."""
    students = lesson["students"]
    updates = lesson["learn"](start, students, rate)
    return [lesson["count_mistakes"](m, students) for m in [*(u.before for u in updates), updates[-1].after]]


def test_one_nudge_helps_and_a_larger_one_is_enough(lesson):
    w, x = np.array([0.5, 3]), np.array([3, -2])

    def after(label, rate, x=x):
        return np.append(*lesson["nudged"](w, 0, x, label, rate))

    assert after(1, 0.2) == pytest.approx([1.1, 2.6, 0.2])
    assert after(1, 0.32) @ [*x, 1] < 0 < after(1, 0.33) @ [*x, 1]
    assert after(0, 0.2) == pytest.approx([0.5, 3, 0])
    assert after(0, 0.2, -x) == pytest.approx([1.1, 2.6, -0.2])


def test_the_count_falls_but_can_rise_on_the_way(lesson):
    slow, usual, fast = (counts(lesson, "random", rate) for rate in (0.05, 0.1, 0.5))
    assert (usual[0], usual[-1], len(usual) - 1) == (28, 0, 9)
    assert len(slow) > 2 * len(usual)
    assert max(np.diff(slow)) > 0
    assert max(np.diff(fast)) > 0


def test_every_run_fits_its_axes_and_from_zero_the_rate_only_scales(lesson):
    unit = lesson["learn"]("zero", lesson["students"], 1)[-1].after
    for rate in RATES:
        assert max(len(counts(lesson, start, rate)) for start in lesson["starts"]) <= 31
        model = lesson["learn"]("zero", lesson["students"], rate)[-1].after
        assert np.allclose([*model.w, model.b], rate * np.append(unit.w, unit.b))


def test_every_update_can_be_checked_by_hand_from_the_numbers_on_show(lesson):
    students = lesson["students"]

    def shown(*numbers):
        return np.array(lesson["written"](*numbers).replace("−", "-").split(","), dtype=float)

    for start in lesson["starts"]:
        for rate in RATES:
            for update in lesson["learn"](start, students, rate):
                old, new = (shown(*model.w, model.b) for model in (update.before, update.after))
                x, y = shown(*students.X[update.row], 1), students.y[update.row]
                (z,) = shown(*update.before.scores([x[:2]]))
                assert z == pytest.approx(old @ x, abs=1e-9)
                assert new == pytest.approx(old + rate * (y - (z >= 0)) * x, abs=1e-9)


def test_raw_marks_take_far_longer_but_finish(lesson):
    assert 500 < len(lesson["learn"]("random", lesson["raw"], 0.1)) < 1000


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


def test_every_order_gives_its_own_perfect_line_and_some_almost_touch(lesson):
    models = [lesson["line_after_shuffling"](seed) for seed in range(25)]
    margins = [lesson["distances"](model).min() for model in models]
    assert all(lesson["count_mistakes"](model, lesson["students"]) == 0 for model in models)
    assert len(set(np.round(margins, 6))) == 25
    assert 0 < min(margins) < 0.03


def test_a_point_among_the_other_class_keeps_the_line_moving(lesson):
    ten = lesson["ten"]
    assert lesson["count_mistakes"](lesson["each_epoch"](ten)[-1], ten) == 0
    data = replace(ten, X=np.vstack([ten.X[:-1], [-2, -2]]))
    mistakes = [lesson["count_mistakes"](model, data) for model in lesson["each_epoch"](data)]
    assert len(mistakes) == 41
    assert max(mistakes[20:]) > min(mistakes[20:]) > 0


def test_the_open_problems_classes_overlap(lesson):
    data = datasets.admissions(noise=3)
    assert len(list(perceptron_updates(Perceptron([0, 0]), data.X - 5, data.y, limit=3000))) == 3000


def test_a_frame_rings_a_mistake_of_the_line_that_it_fills(lesson):
    lab, students = lesson["learning"], lesson["students"]
    lab.set(start="random", learning_rate=0.1)
    for step in range(9):
        lab.frame([("seek", step)])
        shapes = lab.canvas.axes[0].findobj(Shape)
        (ringed,) = (shape.path.vertices[0] for shape in shapes if shape.fill is None)
        (label,) = set(students.y[np.all(ringed == students.X, axis=1)])
        *_, of_class_1 = (shape.path for shape in shapes if not shape.marker)
        assert of_class_1.contains_point(ringed) != label
