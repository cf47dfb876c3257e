"""The playground's rules, with no widgets and no pictures."""

from types import SimpleNamespace

import numpy as np
import pytest

from nnlib.apps.playground.layout import Layout, Spot
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.script import script
from nnlib.apps.playground.setup import FEATURES, PRESETS, Setup
from nnlib.apps.playground.task import make_task, own_data

rng = np.random.default_rng(0)
X = rng.normal([40, 90_000], [10, 30_000], (120, 2))
RICH = X[:, 1] > 90_000


def start(setup, own=None, epochs=0):
    run = Run(setup, make_task(setup, own))
    for _ in range(epochs):
        run.epoch()
    return run


def repeats(run, **names):
    exec(script(run), names)
    ours, theirs = run.network, names["network"]
    return all(map(np.array_equal, ours.weights + ours.biases, theirs.weights + theirs.biases))


def test_the_default_is_250_points_in_batches_of_10_and_it_learns():
    run = start(Setup(), epochs=100)
    assert (run.network.sizes, len(run.X), len(run.task.test.X), run.steps) == ([2, 4, 2, 1], 250, 250, 2500)
    assert run.test_accuracy > 0.97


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
    assert "nnlib.train(" in script(run)
    assert repeats(run)


def test_the_code_repeats_changes_single_batches_and_rewinds():
    run = start(Setup(), epochs=2)
    run.adjust({"learning_rate": 0.3, "momentum": 0.5, "batch_size": 7}, run.train)
    run.advance(5)
    moment = run.snapshot()
    run.adjust({"l2": 0.123}, run.train)
    run.epoch()
    assert "0.123" in script(run) and repeats(run)
    run.restore(moment)
    run.adjust({"l2": 0.0, "batch_size": None}, run.train)
    run.epoch()
    assert "0.123" not in script(run) and repeats(run)


@pytest.mark.parametrize("own", [None, own_data(X, RICH)])
def test_the_code_repeats_a_run_on_points_edited_before_it_began(own):
    run = start(Setup("own" if own else "circle"), own)
    run.adjust({}, run.train.rows(np.arange(35)))
    run.epoch()
    run.step()
    run.adjust({}, run.task.train)  # put back, but not yet trained on
    assert repeats(run, pg=SimpleNamespace(trainer=run))
    run.step()
    assert script(run).startswith("# You edited points by hand")


def test_the_code_owns_up_to_edits_until_they_are_rewound():
    run = start(Setup(), epochs=1)
    moment = run.snapshot()
    run.network.weights[0][0, 0] = 2
    assert script(run).startswith("# You edited weights by hand")
    run.adjust({}, run.train.rows(np.arange(100)))
    run.epoch()
    assert script(run).startswith("# You edited points and weights by hand")
    run.restore(moment)
    assert "edited" not in script(run) and repeats(run)


@pytest.mark.parametrize(
    "y",
    [np.where(RICH, 1, -1), np.where(RICH, 100, 99), RICH, np.where(RICH, "rich", "poor").astype(object),
     np.where(RICH, 5, np.where(X[:, 0] > 40, 10, 20))[:, None]],
)  # fmt: skip
def test_own_points_may_have_any_scale_and_labels(y):
    own = own_data(X, y)
    run = start(Setup("own", hidden=(6,)), own, 60)
    assert np.mean(own.original(run.network.predict(run.inputs(X))) == y.ravel()) > 0.9
    assert repeats(run, X=X, y=y)


def test_an_own_quantity_comes_back_in_its_own_units():
    y = 5000 + 0.1 * X[:, 1]
    own = own_data(X, y)
    run = start(Setup("own", hidden=()), own, 30)
    np.testing.assert_allclose(own.original(run.network.predict(run.inputs(X))), y, rtol=1e-3)
    assert repeats(run, X=X, y=y)


def test_a_constant_column_does_no_harm():
    run = start(Setup("own"), own_data(np.column_stack([np.full(120, 0.1), X[:, 1]]), RICH), 40)
    assert run.test_accuracy > 0.9


@pytest.mark.parametrize(
    ("points", "y", "words"),
    [
        (np.ones((120, 3)), RICH, r"shape \(m, 2\)"),
        (X, RICH[:5], "one for each row"),
        (X, np.ones(120), "two different"),
        (X, np.where(RICH, np.nan, 1), "NaN"),
        (X, np.where(RICH, None, "a"), "gaps"),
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
        assert run.dead_units()[0].tolist() == expected
    assert any(layer.any() for layer in start(PRESETS["dead units"], epochs=50).dead_units())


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
        assert layout.change_for(spot, setup) == {}
    assert layout.change_for(Spot("units", 1, -1), setup) == {"hidden": (1, 15, 2, 2, 2, 2)}
