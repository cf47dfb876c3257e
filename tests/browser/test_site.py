"""A sample of the built site, from a plain server under a sub-path, with every other host blocked.

NNLIB_PYODIDE names a folder of Pyodide. `python -m tools.site` tries every lesson.
"""

import io
import json
import os
import shutil
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from acting import predictions, train_on, upload
from playwright.sync_api import expect

from nnlib.jupyter.copies import LESSONS, lessons
from tools.browser import run_all, run_command, write_notebook
from tools.site import errors, hosting, try_lesson, visitor, wait_for_python

pytestmark = pytest.mark.skipif("NNLIB_PYODIDE" not in os.environ, reason="needs NNLIB_PYODIDE")
ONE = "01_perceptron.ipynb"
ANSWER = "def predict(X, w, b):\n    return np.where(X @ w + b >= 0, 1, 0)\n\n\ncheck(predict)"


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """Built from an instructor's folder, with Pyodide downloaded from a stand-in for its address."""
    from nnlib.jupyter.site.command import build

    root = tmp_path_factory.mktemp("site")
    shutil.copytree(LESSONS, root / "lessons")
    (root / "lessons" / "private.csv").write_text("not named by any lesson")
    write_notebook(root / "lessons" / "app.ipynb", ["from nnlib.apps.table_app import TableApp\nTableApp()"])
    shutil.copy(Path(__file__).parents[1] / "homework/format-1.json", root / "lessons" / "homework.ipynb")
    with hosting(Path(os.environ["NNLIB_PYODIDE"])) as pyodide, pytest.MonkeyPatch.context() as patch:
        patch.setattr("nnlib.jupyter.site.python.PYODIDE_CDN_URL", pyodide.url())
        build(root / "out", folder=root / "lessons")
    assert not [path for path in pyodide.sent if "jedi" in path] and not [*root.glob("out/**/private.csv")]
    return root / "out"


@pytest.fixture
def visit(browser, site):
    with hosting(site) as host, visitor(browser, host) as context:
        yield context.new_page(), host
        assert not host.elsewhere


def test_the_pages(visit):
    page, host = visit
    page.goto(host.url())
    expect(page.locator(".cards a")).to_have_count(len(lessons()) + 2)
    page.locator(".cards a", has_text="Backpropagation").click()
    assert page.locator("math").count() > 20 and "$" not in page.locator("article").inner_text()
    assert all(len(still.get_attribute("alt")) > 20 for still in page.locator(".still img").all())
    assert "08_" in page.locator("a.prev-page").get_attribute("href")
    page.locator("a.term").first.click()
    expect(page.locator("tr:has(:target)")).to_contain_text("backpropagation")
    page.goto(host.url("search.html?q=softmax"))
    expect(page.locator("#search-results")).to_contain_text("4 · Softmax")
    assert not host.missing


def test_work_survives_a_reload_and_a_newer_site_and_is_downloaded(visit, site):
    page, host = visit
    page.goto(host.url("notebooks/01_perceptron.html"))
    page.get_by_role("link", name="▶ Open this lesson live").click()
    wait_for_python(page)
    page.locator(".nn-lab canvas").first.wait_for(state="attached")  # with no click
    page.evaluate(
        """answer => jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.sharedModel)
          .find(cell => cell.source.startsWith('def predict(')).setSource(answer)""",
        ANSWER,
    )
    assert not try_lesson(page)
    run_command(page, "docmanager:save")

    course = json.loads((site / "live/course.json").read_bytes())
    course[ONE]["version"] = "abc"
    (site / "live/course.json").write_text(json.dumps(course))
    page.goto(host.url())
    page.get_by_role("link", name="Continue where you left off").click()
    page.get_by_role("button", name="Course map").click()
    expect(page.locator(".nn-map")).to_contain_text("1 of ")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Get it beside mine").click()
    expect(page.locator(".lm-TabBar-tab", has_text="01_perceptron-new-abc")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my work").click()
    with zipfile.ZipFile(download.value.path()) as work:
        mine, newer = (work.read(f"my-lessons/{name}") for name in (ONE, "01_perceptron-new-abc.ipynb"))
    assert b"np.where(X @ w + b >= 0" in mine and b"Correct." in mine and b"Correct." not in newer


def test_a_csv_and_a_workbook_are_trained_on_saved_and_loaded(visit):
    page, host = visit
    page.goto(host.lesson("app.ipynb"))
    wait_for_python(page)
    run_all(page)
    app = page.locator(".nn-lab")
    table = pd.DataFrame({"size": [i / 8 for i in range(80)], "skin": ["é", "b"] * 40})
    table["taste"] = ["sour"] * 40 + ["ripe"] * 40
    table.to_excel(book := io.BytesIO(), index=False)
    train_on(app, "fruit.xlsx", book.getvalue(), "size")
    train_on(app, "fruit.csv", table.to_csv(index=False).encode(), "taste")
    app.get_by_role("button", name="New rows", exact=True).click()
    upload(app, "Upload new rows", "new.csv", b"size,skin\n0.5,b\n9.5,b\n")
    before = predictions(app)
    assert before.index("\tsour\t") < before.index("\tripe\t")
    app.get_by_role("button", name="Save the model").click()
    expect(app).to_contain_text("as fruit-model.json")

    page.reload()
    wait_for_python(page)
    run_all(page)
    app.get_by_role("button", name="New rows", exact=True).click()
    app.get_by_label("model", exact=True).select_option("fruit-model.json")
    app.get_by_label("new rows", exact=True).select_option("new.csv")
    assert predictions(app) == before


@pytest.mark.parametrize(
    ("name", "words"), [("20_pytorch.ipynb", "19,419 agree"), ("homework.ipynb", "Not attempted yet")]
)
def test_run_all_with_no_labs(visit, name, words):
    page, host = visit
    page.goto(host.lesson(name))
    page.wait_for_function("() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel")
    run_all(page)
    assert not errors(page)
    assert words in page.evaluate("JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON())")


def test_a_lesson_of_part_two(visit):
    page, host = visit
    page.goto(host.lesson("19_attention.ipynb"))
    assert not try_lesson(page)
