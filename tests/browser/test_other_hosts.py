"""Labs in Notebook 7 and in Voilà. Both are extensions of the same server as JupyterLab."""

import contextlib

import nbformat
import pytest
from acting import PLAYING, SLIDING, TRAINING, changed, goes_on, pixels, says, stands_still
from playwright.sync_api import expect

from tools.browser import write_notebook
from tools.screenshots import drag


@contextlib.contextmanager
def visit(browser, server, package, route):
    pytest.importorskip(package)
    path = write_notebook(server.root / f"{package}.ipynb", [TRAINING, SLIDING, PLAYING.format(speed=1)])
    with contextlib.closing(browser.new_page(viewport={"width": 1280, "height": 1700})) as page:
        page.goto(f"http://127.0.0.1:{server.port}/{route}/{path.name}?token={server.token}", timeout=90_000)
        yield page, path
    for kernel in server.api("kernels"):
        server.api(f"kernels/{kernel['id']}", "DELETE")


def use(page):
    """Drag one lab's slider, and train the other. Return the epoch that it is paused at."""
    expect(page.locator(".nn-lab canvas")).to_have_count(2, timeout=90_000)
    sliding, training = page.locator(".nn-lab").all()
    before = pixels(sliding)
    drag(sliding.locator(".noUi-target"), (0.5, 0.5), (1.1, 0.5))
    says(sliding, "a = 100")
    changed(sliding, before)
    training.locator(".nn-play").click()
    goes_on(training)
    training.locator(".nn-play").click()
    return stands_still(training)


def test_notebook_7_runs_labs_saves_stills_and_survives_a_reload(browser, server):
    with visit(browser, server, "notebook", "notebooks") as (page, path):
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(timeout=90_000)
        assert "comm_msg" in page.locator("#jupyter-config-data").text_content()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        trained = use(page)
        with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
            page.keyboard.press("Control+s")
        assert list(nbformat.read(path, 4).cells[2].outputs[0].data) == ["image/png", "text/plain"]
        page.reload()
        expect(page.locator(".nn-position")).to_have_text(f"epoch {trained}", timeout=90_000)


def test_voila_runs_labs(browser, server):
    with visit(browser, server, "voila", "voila/render") as (page, _):
        assert use(page) >= 4
