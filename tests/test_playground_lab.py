"""The playground through its widgets and its picture, without a browser."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from nnlib.apps import playground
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
        pg.lab.set(preset=name)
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
    assert all(map(np.array_equal, pg.network.weights, expected))
    frame(pg, ("press", x, y), ("drag", x, y + 50))
    expected[1][0, 0] = round(expected[1][0, 0] + 1, 2)
    assert all(map(np.array_equal, pg.network.weights, expected))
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
