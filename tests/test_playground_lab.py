"""The playground through its widgets and its picture, without a browser."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from nnlib.apps import playground
from nnlib.apps.playground.kept import Keeper
from nnlib.apps.playground.layout import Layout, Spot
from nnlib.apps.playground.setup import PRESETS
from tools.lessons import run_page

LAYOUT = Layout(("x1", "x2"), (4, 2), 1, frozenset())  # its coordinates are the figure's pixels


def frame(pg, *events):
    shown = pg.lab.frame(events)
    assert not shown.error and not shown.printed
    assert pg.lab.canvas.reusable
    return shown


@pytest.fixture
def pg():
    made = playground()
    frame(made)
    return made


def test_importing_it_leaves_pandas_alone():
    subprocess.run(
        [sys.executable, "-c", "import nnlib.apps, sys; assert 'pandas' not in sys.modules"], check=True
    )


def test_each_preset_draws_as_it_would_in_a_new_playground(pg):
    for name in [*PRESETS, "circle"][1:]:
        pg._dashboard.preset.value = name
        assert pg.setup == PRESETS[name]
        assert pg.lab.controls["learning_rate"].value == pg.trainer.learning_rate == pg.setup.learning_rate
        fresh = frame(playground(preset=name), ("advance", 2))
        assert np.array_equal(frame(pg, ("advance", 2)).pixels, fresh.pixels), name


def test_a_request_from_before_a_preset_does_not_undo_it(pg):
    stale = {"data": pg.lab.controls["data"].index}
    pg.set(preset="spiral")
    pg.lab.frame([], stale)
    assert pg.setup == PRESETS["spiral"]


def test_training_settings_keep_the_run_and_the_others_start_anew(pg):
    frame(pg, ("advance", 3))
    pg.lab.set(learning_rate=0.3, l2=0.01, hard=True, show_test=True)
    pg.set(batch_size=None, momentum=0.7)
    assert (pg.trainer.epochs, pg.trainer.batch_size, pg.trainer.momentum) == (3, None, 0.7)
    assert (pg.lab.controls["batch_size"].label, pg.lab.controls["momentum"].value) == ("all", 0.7)
    pg.lab.set(activation="relu")
    assert (pg.trainer.epochs, pg.trainer.learning_rate) == (0, 0.3)
    frame(pg, ("advance", 3))
    pg.set(seed=1)
    pg.set(seed=0)
    assert pg.trainer.epochs == 0


@pytest.mark.parametrize("same", [{"seed": 0}, {"hidden": [4, 2]}, {"data_seed": 0}, {"preset": "circle"}])
def test_setting_the_present_value_starts_a_new_run_too(pg, same):
    first = pg.code()
    pg.lab.advance(2)
    pg.set(learning_rate=0.1)
    assert pg.trainer.epochs == 2
    pg.set(**same)
    assert pg.trainer.epochs == 0 and pg.code() == first


def test_only_reset_discards_a_finished_run():
    pg = playground(until=3)
    frame(pg, ("advance", 3))
    trained = pg.code()
    assert "datasets.circle(" in trained
    frame(pg, ("play", 4), ("play", 0), ("seek", 1), ("seek", 3), ("press", 5, 5))
    pg._dashboard.preset.value = "choose…"
    assert pg.code() == trained
    frame(pg, ("reset", 0))
    assert pg.trainer.epochs == 0 and pg.code() != trained


def test_a_slider_that_is_let_go_keeps_the_run(pg):
    pg.lab.frame([("advance", 2)], {"points": 300})
    pg.lab.set(points=300)
    frame(pg)
    assert (pg.trainer.epochs, len(pg.trainer.X)) == (2, 150)


def test_a_setting_finer_than_its_slider_stays():
    pg = playground(noise=0.123456789)
    frame(pg)
    assert pg.setup.noise == 0.123456789


def test_the_goal_sees_settings_that_change_mid_run(pg):
    pg.lab.advance(1)
    pg.set(momentum=0.5)
    assert pg.trainer.setup == pg.setup


def test_what_is_kept_between_frames_never_goes_stale():
    X = np.random.default_rng(0).normal(5, 3, (60, 2))
    pg = playground(X, X[:, 0] > 5, hidden=[3])

    def edit():
        pg.network.biases[0][1] = -100

    changes = [{"test_share": 0.8}, {"activation": "sigmoid"}, {"activation": "relu"}, edit, {"hard": True},
               {"features": ["x1", "x1^2"]}, {"data": "xor"}, {"data": "plane"}]  # fmt: skip
    for change in changes:
        frame(pg)
        change() if callable(change) else pg.set(**change)
        kept = frame(pg).pixels
        pg._keep = Keeper()
        assert np.array_equal(kept, frame(pg).pixels), change


def test_a_data_slider_draws_neither_the_network_nor_its_answer_again(pg):
    before = set(pg._keep.now.values())
    assert not pg.lab.frame([], {"noise": 0.3}).error
    assert pg.setup.noise == 0.3 and set(pg._keep.now.values()) == before


def test_one_mistake_is_not_rounded_to_100_per_cent():
    X = np.repeat([[-1.0, 0], [1, 0]], 3000, axis=0) + np.random.default_rng(0).normal(0, 0.01, (6000, 2))
    pg = playground(X, np.arange(6000) > 3000, hidden=[], batch_size=None, learning_rate=1)
    words = frame(pg, ("advance", 20)).description
    assert words.count("100.0%") == 1 and words.count("99.9%") == 1


def test_clicks_reshape_the_network(pg):
    frame(pg, ("press", *LAYOUT.buttons[Spot("units", 0, 1)]), ("press", *LAYOUT.tiles[0][4]))
    frame(pg, ("press", *LAYOUT.buttons[Spot("layers", 0, 1)]))
    assert (pg.network.sizes, pg.setup.features) == ([3, 5, 2, 2, 1], ("x1", "x2", "x1*x2"))


def test_what_is_not_shown_cannot_be_changed():
    pg = playground(show=["momentum"])
    frame(pg)
    frame(pg, ("press", *LAYOUT.buttons[Spot("layers", 0, 1)]), ("press", *LAYOUT.tiles[0][2]))
    assert pg.setup == PRESETS["circle"]
    assert "momentum" in pg.lab.controls and "noise" not in pg.lab.controls


def test_a_drag_edits_one_weight_and_a_click_none(pg):
    left, right = LAYOUT.ports[1]
    x, y = 0.8 * left[0] + 0.2 * right[0]
    expected = [W.copy() for W in pg.network.weights]
    frame(pg, ("press", x, y), ("drag", x, y + 2))
    assert all(map(np.array_equal, pg.network.weights, expected, strict=True))
    frame(pg, ("press", x, y), ("drag", x, y + 50))
    expected[1][0, 0] = round(expected[1][0, 0] + 1, 2)
    assert all(map(np.array_equal, pg.network.weights, expected, strict=True))
    pg.set(hidden=[])  # the weight on show is gone, in the middle of the drag
    frame(pg, ("drag", x, y))


def test_pointing_at_a_unit_enlarges_it(pg):
    assert "unit 3 of hidden layer 1" in frame(pg, ("hover", *LAYOUT.tiles[1][2])).description
    assert "accuracy" in frame(pg, ("hover", -99, -99)).description


def test_points_are_added_and_removed_mid_run(pg):
    frame(pg, ("advance", 2))
    points, where = pg.lab.controls["train"], pg.lab.canvas.places["output"].to_pixels([2.8, 2.8])
    points.tool.value = 1
    frame(pg, ("press", *where), ("advance", 1))
    assert (pg.trainer.epochs, len(pg.trainer.X), pg.trainer.y[-1]) == (3, 251, 1)
    points.tool.value = "remove"
    frame(pg, ("press", *where))
    assert len(pg.trainer.X) == 250


@pytest.mark.parametrize("options", [{"data": "hills"}, {"n_classes": 3, "hard": True, "hidden": [8] * 6}])
def test_divergence_is_said_in_words_and_reset_recovers(options):
    pg = playground(activation="linear", learning_rate=10, **options)
    assert "diverged" in frame(pg, ("advance", 200)).notes
    frame(pg, ("hover", *LAYOUT.tiles[-1][0]))
    assert not frame(pg, ("reset", 0)).notes


def test_the_goal_changes_when_it_is_reached():
    def corner(reached):
        return frame(playground(goal="anything", reached=lambda run: reached)).pixels[:30, :200]

    assert not np.array_equal(corner(True), corner(False))


def test_the_manual_runs():
    names = run_page(Path(__file__).parents[1] / "docs" / "playground.md")
    assert names["own"].predict([[47.0, 5200.0]]).tolist() == ["Gentoo"]
    for name in ("pg", "own", "challenge"):
        frame(names[name])
