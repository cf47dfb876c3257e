"""Each challenge starts unsolved, and gives way to what the lesson says will solve it."""

from contextlib import suppress

import numpy as np
import pytest

from nnlib import Diverged
from nnlib.apps.playground.controls import NUMBERS
from nnlib.apps.playground.run import Run
from nnlib.apps.playground.task import Task
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("13")


def attempt(challenge, epochs, **changes):
    """Whether the goal is green after so many epochs, and the run."""
    setup = challenge.setup.but(**changes)
    run = Run(setup, Task(setup))
    for _ in range(epochs):
        run.epoch()
    return challenge.reached(run), run


def ever_reached(challenge, epochs, **changes):
    run = attempt(challenge, 0, **changes)[1]
    with suppress(Diverged):
        while run.epochs < epochs and not challenge.reached(run):
            run.epoch()
    return challenge.reached(run)


def test_features_replace_a_hidden_layer(lesson):
    challenge = lesson["by_features"]
    assert not attempt(challenge, 50)[0]
    won, run = attempt(challenge, 50, features=["x1^2", "x2^2"])
    assert won
    assert np.divide(*run.network.weights[0][:, 0]) == pytest.approx(1, abs=0.15)
    assert attempt(challenge, 50, data="xor", features=["x1*x2"])[0]
    for not_the_goal in ({"data": "blobs"}, {"features": ["x1", "x1^2", "x2^2"]}):
        won, run = attempt(challenge, 50, **not_the_goal)
        assert run.validation_accuracy >= 0.98 and not won


def test_three_units_fence_the_circle_and_two_do_not(lesson):
    challenge = lesson["by_units"]
    for too_many in (6, 4):
        won, run = attempt(challenge, 100, hidden=[too_many])
        assert run.validation_accuracy >= 0.97 and not won
    for seed in range(3):
        assert attempt(challenge, 200, hidden=[3], seed=seed)[0]
        assert attempt(challenge, 200, hidden=[2], seed=seed)[1].validation_accuracy < 0.9


def test_the_spiral_needs_momentum_but_not_too_much(lesson):
    challenge = lesson["by_momentum"]
    for rate in NUMBERS["learning_rate"][1]:
        for seed in range(5 if rate >= 0.3 else 1):
            assert not ever_reached(challenge, 300, learning_rate=rate, seed=seed), (rate, seed)
    assert attempt(challenge, 300, momentum=0.9)[0] and not attempt(challenge, 301, momentum=0.9)[0]
    assert sum(ever_reached(challenge, 199, momentum=0.9, seed=seed) for seed in range(5)) >= 4
    assert sum(ever_reached(challenge, 300, momentum=0.99, seed=seed) for seed in range(5)) <= 1


def test_overfitting_and_its_cures(lesson):
    challenge = lesson["by_cures"]
    won, run = attempt(challenge, 1000)
    assert not won and len(run.X) == 40
    assert run.loss < 0.05 and min(run.history.test_loss) < 0.45 < 0.6 < run.validation_loss
    tiny = {}
    for name, value in {"points": 1000, "hidden": [4], "l1": 0.01, "l2": 0.01}.items():
        won, run = attempt(challenge, 1000, **{name: value})
        assert won, name
        tiny[name] = np.mean(np.abs(np.concatenate(run.network.weights, axis=None)) < 0.005)
    assert tiny["l1"] > max(0.8, tiny["l2"])


def test_one_cut_separates_the_rings(lesson):
    assert lesson["mistakes_at"](2.8) == 0 < lesson["mistakes_at"](5.5)


def test_momentum_stops_short_then_arrives_then_goes_past(lesson):
    plain, some, much = (lesson["forty_steps"](momentum) for momentum in (0, 0.7, 0.9))
    assert np.all(plain[1:, 1] * plain[:-1, 1] < 0) and plain[-1, 0] < -1
    assert np.hypot(*some[-1]) < 0.05
    assert much[:, 0].max() > 0.5


def test_the_epoch_to_keep_stops_moving(lesson):
    keep = lesson["epoch_to_keep"]
    assert keep(20) < keep(300) == keep(600)
