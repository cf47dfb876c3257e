"""The learner comes back to their place, and the course map shows what they have done."""

import contextlib
import json
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from nnlib.exercises.catalogue import course_exercises
from nnlib.jupyter import copies, launcher
from tools.browser import open_notebook, run_command, serve, wait_for_kernel

RELEASED_COPY = Path(__file__).parents[1] / "lessons" / "released_copy.json"
ONE = "01_perceptron.ipynb"
PREDICT = "def predict(X, w, b):\n    return np.where(X @ w + b >= 0, 1, 0)\n\n\ncheck(predict)"
GATES = "def gate_weights():\n    return dict(AND=(2, 2, -3), OR=(2, 2, -1), NOT=(-2, 0, 1))"
GATES += "\n\n\ncheck(gate_weights)"


def current(page):
    return page.locator(f"id={page.evaluate('jupyterapp.shell.currentWidget.id')}")


def open_map(page):
    page.keyboard.press("Escape")
    current(page).locator("[data-command='nnlib:map']").click()
    page.locator(".nn-map").wait_for()
    pairs = "all => all.map(one => [one.querySelector('code').textContent, one.dataset.status])"
    return dict(page.locator(".nn-exercise").evaluate_all(pairs))


def begun(page):
    return {name: status for name, status in open_map(page).items() if status != "blank"}


def is_at(page, path, cell):
    here = """([path, id]) => {
      const {context, content} = jupyterapp.shell.currentWidget;
      return context?.path === path && content.activeCell?.model.id === id;
    }"""
    page.wait_for_function(here, arg=[path, cell])
    expect(current(page).locator(".jp-Cell.jp-mod-active")).to_be_in_viewport()


def type_in(page, cell, source):
    page.evaluate("id => jupyterapp.shell.currentWidget.setFragment(`#cell-id=${id}`)", cell)
    is_at(page, ONE, cell)
    current(page).locator(".jp-Cell.jp-mod-active .cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)


@contextlib.contextmanager
def a_day(browser, folder, home):
    """Run `nnlib` and open the address that it prints, with a port, a browser and settings of that day's."""
    home.mkdir()
    command = [sys.executable, "-c", "from nnlib.jupyter.launcher import main; main()", str(folder)]
    command += ["--no-browser", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    command += ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with serve(command, home) as server, browser.new_page() as page:
        path = re.search(r"/lab/tree/\S+", (home / "server.log").read_text())[0]
        page.goto(f"http://127.0.0.1:{server.port}{path}", timeout=90_000)
        wait_for_kernel(page)
        yield page


def test_finish_two_exercises_stop_and_come_back(browser, tmp_path):
    folder = tmp_path / "mine"
    with a_day(browser, folder, tmp_path / "monday") as page:
        is_at(page, "00_start_here.ipynb", "start-title")
        assert open_map(page) == {exercise.name: "blank" for exercise in course_exercises()}
        page.get_by_role("button", name="The perceptron").click()
        page.wait_for_function("path => jupyterapp.shell.currentWidget.context.path === path", arg=ONE)
        wait_for_kernel(page)
        type_in(page, "predict-exercise", PREDICT)
        type_in(page, "gates-exercise", GATES)
        assert begun(page) == {"predict": "unchecked", "gate_weights": "unchecked"}
        expect(page.locator("li:has(.nn-unsaved)", has_text="gate_weights")).to_have_count(1)
        page.keyboard.press("Escape")
        run_command(page, "notebook:run-all-cells")
        type_in(page, "gates-exercise", GATES + "  # a comment is no new answer")
        run_command(page, "docmanager:save")

    with a_day(browser, folder, tmp_path / "tuesday") as page:
        is_at(page, ONE, "gates-exercise")
        assert begun(page) == {"predict": "done", "gate_weights": "done"}
        expect(page.locator(".nn-step")).to_contain_text("lesson 2")
        page.keyboard.press("Escape")
        type_in(page, "predict-exercise", PREDICT.replace(">=", "<"))
        assert begun(page) == {"predict": "unchecked", "gate_weights": "done"}
        page.keyboard.press("Escape")
        page.mouse.move(700, 400)
        for _ in range(4):  # the notebook grows as its cells are drawn
            page.mouse.wheel(0, 50_000)
            page.wait_for_timeout(300)
        page.mouse.wheel(0, -400)
        expect(page.get_by_role("heading", name="Go further")).to_be_in_viewport()
        run_command(page, "docmanager:save")
        saved = nbformat.read(folder / ONE, 4)
        assert saved.metadata.nnlib.place.cell in [cell.id for cell in saved.cells[-5:]]
        open_map(page)
        page.locator(".nn-step").click()
        is_at(page, ONE, "predict-exercise")


@pytest.fixture(scope="module")
def upgraded(browser, server):
    """A page on lesson 1 as the release saved it, in a folder that has gained every other lesson."""
    folder = server.root / "upgraded"
    folder.mkdir()
    shutil.copy(RELEASED_COPY, folder / ONE)
    launcher.prepare(folder, newer=True)
    with open_notebook(browser, server, f"upgraded/{ONE}") as page:
        yield page, folder


def test_a_copy_from_the_release_opens_whole_and_counts(upgraded):
    page, folder = upgraded
    is_at(page, f"upgraded/{ONE}", "10e18943")
    outputs = (
        "() => jupyterapp.shell.currentWidget.model.toJSON().cells.map(cell => cell.outputs?.length ?? 0)"
    )
    assert page.evaluate(outputs) == [
        len(cell.get("outputs", [])) for cell in nbformat.read(folder / ONE, 4).cells
    ]
    assert begun(page) == {"predict": "done", "gate_weights": "wrong"}
    expect(page.locator(".nn-map h2")).to_have_text(["Part one", "Part two"])
    expect(page.locator(".nn-lesson")).to_have_count(len(copies.lessons()))
    expect(page.locator(".nn-other")).to_contain_text("01_perceptron-new-")
    expect(page.locator(".nn-step")).to_contain_text("gate_weights")


def test_odd_files(upgraded):
    page, folder = upgraded
    renamed = RELEASED_COPY.read_text("utf-8").replace("# 1 · The perceptron", "# 90 · <i>Mine</i>")
    (folder / "renamed.ipynb").write_text(renamed, "utf-8")
    (folder / "04_softmax.ipynb").write_text('{"cells": [')
    nbformat.write(nbformat.v4.new_notebook(), folder / "notes.ipynb")
    assert "softmax" not in open_map(page)
    expect(page.locator(".nn-damaged")).to_have_text(re.compile(r": 04_softmax\.ipynb$"))
    expect(page.locator(".nn-title").last).to_have_text("90<i>Mine</i>")


def verdict(status, source, exercise="f"):
    return {"metadata": {"nnlib_verdict": {"exercise": exercise, "status": status, "source": source}}}


RIGHT, BLANK = "def f(X):\n    return X[..., 0]\ncheck(f)", "def f(X):\n    ...\ncheck(f)"
(OLD_RIGHT,) = next(c for c in json.loads(RELEASED_COPY.read_bytes())["cells"] if c["id"] == "1927d250")[
    "outputs"
]


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ([(RIGHT, [verdict("correct", RIGHT + "\n")])], "done"),
        ([(RIGHT, [verdict("wrong", RIGHT)])], "wrong"),
        ([(RIGHT, [])], "unchecked"),  # outputs cleared
        ([(RIGHT, [verdict("not attempted", BLANK)])], "unchecked"),  # the shipped output
        ([(RIGHT, [verdict("correct", RIGHT, "g")])], "unchecked"),
        ([(BLANK, [verdict("correct", RIGHT)])], "blank"),
        ([(BLANK, [OLD_RIGHT])], "blank"),
        ([("progress(f)", [])], "blank"),  # the exercise's cell was deleted
        ([("def f(): return 1", []), ("check(f)", [verdict("correct", "def f(): return 1")])], "done"),
        ([("def f(): return 2", []), ("check(f)", [verdict("correct", "def f(): return 1")])], "unchecked"),
    ],
)
def test_a_verdict_counts_only_for_the_answer_that_it_judged(upgraded, cells, status):
    read = """async cells => {
      const {readCopy} = await import('/lab/extensions/nnlib-map/progress.js');
      return readCopy({cells}, '01_lesson.ipynb').exercises.map(exercise => exercise.status);
    }"""
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source, outputs in cells]
    assert upgraded[0].evaluate(read, cells) == [status]
