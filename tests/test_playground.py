"""The playground's rules, with no widgets and no pictures."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from nnlib.activations import ACTIVATIONS
from nnlib.apps.playground.layout import Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.script import script
from nnlib.apps.playground.setup import FEATURES, PRESETS, Setup
from nnlib.apps.playground.task import Task, own_data
from nnlib.labs.controls import runs

rng = np.random.default_rng(0)
X = rng.normal([40, 90_000], [10, 30_000], (120, 2))
RICH = X[:, 1] > 90_000


def start(setup, own=None, epochs=0):
    run = Run(setup, Task(setup, own))
    for _ in range(epochs):
        run.epoch()
    return run


def repeats(run):
    """Whether the run's code makes the same network, and prints the run's own scores."""
    printed = []
    names = {"print": printed.append}
    exec(script(run), names)
    ours, theirs = run.network, names["network"]
    scores = [f"{run.validation_loss:.3g}", f"{run.validation_accuracy:.1%}"][: 1 + bool(run.train.classes)]
    return (
        repr(ours) == repr(theirs)
        and all(map(np.array_equal, ours.parameter_arrays, theirs.parameter_arrays, strict=True))
        and [line.split()[-1] for line in printed] == scores
    )


def answers(run, X):
    return run.task.answers(run.network.predict(run.inputs(X)))


def test_the_default_is_250_points_in_batches_of_10_and_it_learns():
    run = start(Setup(), epochs=100)
    assert (run.network.sizes, len(run.X), len(run.task.test.X), run.steps) == ([2, 4, 2, 1], 250, 250, 2500)
    assert run.test_accuracy == run.validation_accuracy > 0.97 and run.test_loss == run.validation_loss


def test_the_spiral_preset_reaches_95_per_cent_from_nine_seeds_of_ten():
    def succeeds(seed):
        run = start(PRESETS["spiral"].but(seed=seed))
        while run.epochs < 500 and run.test_accuracy < 0.95:
            run.epoch()
        return run.test_accuracy >= 0.95

    assert sum(map(succeeds, range(10))) >= 9


@pytest.mark.parametrize("name", PRESETS)
def test_the_code_repeats_each_preset(name):
    run = start(PRESETS[name].but(features=list(FEATURES), seed=3, data_seed=2, l1=0.001, l2=0.01), epochs=2)
    assert repeats(run)


def test_the_code_has_the_same_weights_whatever_was_edited():
    run = start(Setup(), epochs=2)
    moment = run.snapshot()
    run.network.weights[0][0, 0] = 2
    run.network.biases[1] = [1, -1]
    assert repeats(run)
    run.adjust(run.setup.but(momentum=0.5, batch_size=7), run.train.rows(np.arange(100)))
    run.advance(5)
    assert repeats(run) and len(run.first_points.X) == 250
    run.restore(moment)
    assert repeats(run)
    run.network.activation = ACTIVATIONS["leaky_relu"]
    assert repeats(run)


def test_the_code_has_the_points_as_edited_and_ignores_the_notebooks_variables():
    toy, own = start(Setup()), start(Setup("own"), own_data(X, RICH))
    toy.adjust(toy.setup, toy.train.rows(np.arange(100)))
    for run in (toy, own):
        names = {"X": -X, "y": ~RICH}
        exec(script(run), names)
        assert np.array_equal(names["train"].X, run.train.X)
        assert np.array_equal(names["validation"].y, run.task.test.y)


def test_the_codes_line_for_more_training_runs():
    names = {}
    code = script(start(Setup("own"), own_data(X, RICH)))
    exec(code.replace("# To train it further: ", ""), names)
    assert np.mean(names["network"].predict(names["inputs"](X)) == RICH) > 0.95


def test_a_frames_columns_are_found_by_name():
    frame = pd.DataFrame(X, columns=["age", "income"])
    run = start(Setup("own"), own_data(frame, RICH), 30)
    expected = answers(run, X)
    assert np.mean(expected == RICH) > 0.9
    for same in (frame, frame[["income", "age"]], frame.assign(name="Ada")[["name", "income", "age"]]):
        assert np.array_equal(answers(run, same), expected)
    for other in (frame.set_axis(["age", "wage"], axis=1), frame[["age", "age"]], frame[["age"]]):
        with pytest.raises(ValueError, match="income"):
            answers(run, other)
    toy = start(Setup())
    assert toy.inputs(pd.DataFrame({"x2": [2.0], "x1": [1.0]})).tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("values", "regression", "classes"),
    [([0.5, 1.25, 2.0], None, 0), ([0.5, 1.25, 2.0], False, 3), ([1, 2, 3], None, 3), ([1, 2, 3], True, 0),
     (range(15), None, 0), (["None", "Mild", "nan"], None, 3)],
)  # fmt: skip
def test_what_is_a_quantity(values, regression, classes):
    assert len(own_data(X, np.resize(list(values), 120), regression).data.classes) == classes


def test_validation_rows_have_no_part_in_the_scaling():
    y = X[:, 0].copy()
    before = Task(Setup("own"), own_data(X, y))
    held = np.isin(X[:, 0], before.test.X[:, 0])
    after = Task(Setup("own"), own_data(X + 99 * held[:, None], y + 99 * held))
    assert np.array_equal(after.train.y, before.train.y)
    assert np.array_equal(after.inputs(X, ("x1", "x2")), before.inputs(X, ("x1", "x2")))


@pytest.mark.parametrize(
    "y",
    [np.where(RICH, 1, -1), np.where(RICH, 100, 99), RICH, np.where(RICH, "rich", "poor").astype(object),
     np.where(RICH, 5, np.where(X[:, 0] > 40, 10, 20))[:, None]],
)  # fmt: skip
def test_own_points_may_have_any_scale_and_labels(y):
    own = own_data(X, y)
    run = start(Setup("own", hidden=(6,)), own, 60)
    assert np.mean(answers(run, X) == y.ravel()) > 0.9
    assert repeats(run)


def test_an_own_quantity_comes_back_in_its_own_units():
    y = 5000 + 0.1 * X[:, 1]
    own = own_data(X, y)
    run = start(Setup("own", hidden=()), own, 30)
    np.testing.assert_allclose(answers(run, X), y, rtol=1e-3)
    assert np.isnan(run.accuracy)
    assert repeats(run)


def test_a_column_that_is_constant_in_training_has_no_effect():
    flat = np.column_stack([np.full(120, 0.1), X[:, 1]])
    run = start(Setup("own"), own_data(flat, RICH), 40)
    assert run.validation_accuracy > 0.9 and repeats(run)
    assert np.array_equal(answers(run, X), answers(run, flat))


@pytest.mark.parametrize(
    ("points", "y", "words"),
    [
        (np.ones((120, 3)), RICH, r"shape \(m, 2\)"),
        (X, RICH[:5], "one for each row"),
        (X, np.ones(120), "two different"),
        (X, np.where(RICH, np.nan, 1), "NaN"),
        (X, np.where(RICH, None, "a"), "gaps"),
        (X, ["a", "b", np.nan] * 40, "gaps"),
        (X, np.arange(120).astype(str), "120 classes"),
    ],
)
def test_unusable_points_are_refused_by_name(points, y, words):
    with pytest.raises(ValueError, match=words):
        own_data(points, y)


@pytest.mark.parametrize(
    "wrong",
    [{"hidden": [17]}, {"hidden": [2] * 7}, {"hidden": [0]}, {"features": []}, {"features": ["x3"]},
     {"data": "moons"}, {"activation": "step"}, {"momentum": 1}, {"noise": "much"}, {"points": 50.5},
     {"layers": [3]}],
)  # fmt: skip
def test_a_wrong_setting_is_refused_by_name(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong)).rstrip("s")):
        Setup().but(**wrong)


def test_a_dead_unit_is_a_relu_that_no_training_point_wakes():
    for activation, expected in (("relu", [False, True, False]), ("leaky_relu", [False] * 3)):
        run = start(Setup(hidden=(3,), activation=activation))
        run.network.biases[0][1] = -100
        assert run.dead_units().tolist() == expected
    assert start(PRESETS["dead units"], epochs=50).dead_units().any()


@pytest.mark.parametrize("hidden", [(), (4, 2), (16,) * 6])
def test_every_button_and_tile_can_be_hit(hidden):
    layout = Layout(("x1", "x2"), hidden, 3, frozenset())
    assert all(layout.find(centre) == button for button, centre in layout.buttons.items())
    for layer, centres in enumerate(layout.tiles):
        assert [layout.find(centre)[1:3] for centre in centres] == [(layer, i) for i in range(len(centres))]


def test_clicks_stop_at_the_limits():
    setup = Setup(features=("x1",), hidden=(1, 16, 2, 2, 2, 2))
    layout = Layout(setup.features, setup.hidden, 1, frozenset())
    for spot in (Spot("feature", 0, 0), Spot("units", 0, -1), Spot("units", 1, 1), Spot("layers", 0, 1)):
        assert layout.change_for(spot) == {}
    assert layout.change_for(Spot("units", 1, -1)) == {"hidden": (1, 15, 2, 2, 2, 2)}


@pytest.mark.parametrize(("drawing", "training"), [(0.005, 0.045), (0.02, 0.12), (0.3, 0.25), (3, 0.045)])
def test_flat_out_trains_for_longer_where_frames_are_slow(monkeypatch, drawing, training):
    run, waited = start(Setup(points=20)), [0.0]
    clock = SimpleNamespace(perf_counter=lambda: waited[0] + run.epochs / 1000)  # an epoch takes 1 ms
    monkeypatch.setattr(runs, "time", clock)
    monkeypatch.setattr(runs, "LONGEST_SLICE", 0.25)  # as in a browser
    playing = runs.TrainerRun(run, [run], None)
    playing.advance(1)
    waited[0] += drawing
    playing.advance(runs.FLAT_OUT)
    assert run.epochs - 1 == pytest.approx(1000 * training, abs=1)
