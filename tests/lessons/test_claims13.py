"""Each challenge starts unsolved, and gives way to what the lesson says will solve it."""

import numpy as np
import pytest

from nnlib.apps.playground.run import Run
from nnlib.apps.playground.task import make_task
from tools.lessons import run_lesson


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("13")


def attempt(challenge, epochs, **changes):
    """Whether the goal is green after so many epochs, and the run."""
    setup = challenge.setup.but(**changes)
    run = Run(setup, make_task(setup))
    for _ in range(epochs):
        run.epoch()
    return challenge.goal.reached(run), run


def test_features_replace_a_hidden_layer(lesson):
    challenge = lesson["by_features"]
    assert not attempt(challenge, 50)[0]
    won, run = attempt(challenge, 50, features=["x1^2", "x2^2"])
    assert won
    assert np.divide(*run.network.weights[0][:, 0]) == pytest.approx(1, abs=0.15)
    assert attempt(challenge, 50, data="xor", features=["x1*x2"])[0]


def test_three_units_fence_the_circle_and_two_do_not(lesson):
    challenge = lesson["by_units"]
    assert not attempt(challenge, 0)[0] and attempt(challenge, 100)[0]
    for seed in range(3):
        assert attempt(challenge, 200, hidden=[3], seed=seed)[0]
        assert attempt(challenge, 200, hidden=[2], seed=seed)[1].test_accuracy < 0.9


def test_the_spiral_needs_momentum_but_not_too_much(lesson):
    challenge = lesson["by_momentum"]
    assert not attempt(challenge, 300)[0]
    assert not attempt(challenge, 300, momentum=0.99)[0]
    assert sum(attempt(challenge, 200, momentum=0.9, seed=seed)[0] for seed in range(5)) >= 3


def test_overfitting_and_its_cures(lesson):
    challenge = lesson["by_cures"]
    won, run = attempt(challenge, 1000)
    assert not won and len(run.X) == 40
    assert run.loss < 0.05 and min(run.history.test_loss) < 0.45 < 0.6 < run.test_loss
    tiny = {}
    for name, value in {"points": 1000, "hidden": [4], "l1": 0.01, "l2": 0.01}.items():
        won, run = attempt(challenge, 1000, **{name: value})
        assert won, name
        tiny[name] = np.mean(np.abs(np.concatenate(run.network.weights, axis=None)) < 0.005)
    assert tiny["l1"] > max(0.8, tiny["l2"])


def test_the_small_labs_do_what_the_text_asks(lesson):
    def title(name, **values):
        lesson[name].set(**values)
        return lesson[name].frame().description.split()[-1]

    assert title("unrolled", cut=2.8) == "0"
    crawls, arrives = (float(title("valley", momentum=momentum)) for momentum in (0, 0.7))
    assert crawls > 0.5 and arrives < 0.05
    assert int(title("stopping", trained=20)) < int(title("stopping", trained=300))
    assert title("stopping", trained=300) == title("stopping", trained=600)
