"""A verdict, a lab and the closing line all follow the notebook as it changes. Endless loops are stopped."""

import sys
from types import FunctionType

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from nnlib.exercises import Exercise, check, progress, running, tally, watchdog, working
from nnlib.exercises.catalogue import named
from nnlib.exercises.showing import plain_source
from nnlib.jupyter.remarks import heard

GRADIENT, EPOCH = (plain_source(named(name).solution) for name in ("log_loss_gradient", "minibatch_epoch"))
BROKEN = GRADIENT.replace("- y", "+ y")
BLANK = "def log_loss_gradient(X, y, w, b): ..."
GIVEN = named("log_loss_gradient").inputs[0]


@pytest.fixture
def notebook():
    names = {}
    exec("from nnlib import sigmoid", names)
    return names


@pytest.mark.parametrize("spoilt", [BROKEN, BLANK, "sigmoid = abs"])
def test_a_verdict_follows_what_the_function_calls(notebook, spoilt):
    exec(f"{GRADIENT}\n{EPOCH}", notebook)
    epoch = working(notebook["minibatch_epoch"])
    assert epoch.right
    exec(spoilt, notebook)
    assert not epoch.right
    assert progress(notebook["minibatch_epoch"]).done == 0
    assert check(notebook["minibatch_epoch"]).cause == "helper"
    exec(f"from nnlib import sigmoid\n{GRADIENT}", notebook)
    assert epoch.right


def test_a_labs_copy_leads_to_the_newest_definition_and_leaves_one_note(notebook):
    exec(BLANK, notebook)
    copy = FunctionType(notebook["log_loss_gradient"].__code__, dict(notebook))
    copy.__wrapped__ = notebook["log_loss_gradient"]
    token = heard.set(notes := [])
    gradient = working(copy)
    before = list(notes)
    exec(GRADIENT, notebook)
    gradient(*GIVEN)
    heard.reset(token)
    assert gradient.right
    assert notes == [gradient.note] != before


def test_the_closing_line_is_updated_only_when_a_verdict_changes(monkeypatch):
    shell, shown = InteractiveShell.instance(), []
    monkeypatch.setattr(tally, "_on_show", {})
    monkeypatch.setattr(shell.display_pub, "publish", lambda data, **how: shown.append((data, how)))
    try:
        for cell in [
            f"from nnlib import sigmoid\nfrom nnlib.exercises import progress\n{BLANK}",
            "progress(log_loss_gradient)",
            "unrelated = 1",
            GRADIENT,
            GRADIENT,
            BROKEN,
        ]:
            shell.run_cell(cell).raise_error()
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    counts = [("1 of 1" in data["text/plain"], bool(how.get("update"))) for data, how in shown]
    assert counts == [(False, False), (True, True), (False, True)]
    assert len({how["transient"]["display_id"] for _, how in shown}) == 1


def double(x):
    return 2 * x


@pytest.fixture
def doubling(monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 0.05)
    monkeypatch.setattr(watchdog, "TICK", 0.01)
    return Exercise(double, [(1.0,), (2.0,), (3.0,)])


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while x > 0:\n        print(x)",
        "items = [x]\n    for item in items: items.append(item)",
        "return sum(1 for _ in iter(int, 1))",
        "while True:\n        try:\n            for _ in range(99): x = x + 1\n        except: pass",
        "def helper():\n        while x: pass\n    return helper()",
    ],
)
def test_an_endless_loop_is_stopped_once(doubling, loop):
    calls, tracer = [], sys.gettrace()
    source = f"def double(x):\n    count(x)\n    {loop}"
    names = {"count": lambda x: calls.append(x)}
    exec(source, names)
    assert check(names["double"], doubling).cause == "endless"
    exec(source, names)  # Run All
    assert check(names["double"], doubling).cause == "endless"
    assert progress((names["double"], doubling)).done == 0
    assert working(names["double"], doubling)(4.0) == 8
    assert (calls, sys.gettrace()) == ([1.0], tracer)


def test_a_loop_that_is_endless_only_on_a_labs_values_is_stopped_once(doubling):
    calls = []

    def answer(x):
        calls.append(x)
        while x > 10:
            pass
        return 2 * x

    assert [working(answer, doubling)(x) for x in (5.0, 20.0, 30.0)] == [10, 40, 60]
    assert calls[len(doubling.inputs) :] == [5, 20]


def test_a_loop_that_eats_memory_is_stopped_early(monkeypatch):
    monkeypatch.setattr(watchdog, "MOST_BYTES", 1e5)
    monkeypatch.setattr(watchdog, "TICK", 0.001)
    rows = []

    def answer(x):
        kept = rows
        while True:
            kept.append(np.ones(100))

    assert running.run(answer, (1.0,), seconds=1).stopped
    assert len(rows) < 20_000


def test_a_shown_verdict_carries_its_status_and_its_cell_for_the_map():
    shell, cell = InteractiveShell.instance(), f"# mine\n{BLANK}\n"
    try:
        shell.run_cell(cell, store_history=True).raise_error()
        data, metadata = shell.display_formatter.format(check(shell.user_ns["log_loss_gradient"]))
    finally:
        shell.restore_sys_module_state()
        InteractiveShell.clear_instance()
    assert set(data) == {"text/plain", "text/html"}
    assert metadata["nnlib_verdict"] == {
        "exercise": "log_loss_gradient",
        "status": "not attempted",
        "source": cell,
    }
