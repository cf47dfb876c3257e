"""Reloading, and coming back another day: a lab is live whenever the kernel has it, and a still if not."""

import json

import nbformat
from acting import PLAYING, SLIDING, TRAINING, epoch, goes_on, labs, says, stands_still
from playwright.sync_api import expect

from tools.browser import ask, open_notebook, run_command, select_cell, wait_for_kernel, write_notebook
from tools.refresh import refresh


def test_a_still_runs_in_a_fresh_kernel_and_a_reload_keeps_the_lab_saved_or_not(browser, server):
    sources = [TRAINING, "runs = globals().get('runs', 0) + 1", PLAYING.format(speed=1), SLIDING, "below = 1"]
    path = write_notebook(server.root / "back.ipynb", sources)
    refresh(path)
    with open_notebook(browser, server, path.name, size=(1440, 1700)) as page:
        stills, lab = page.locator(".jp-OutputArea img"), page.locator(".nn-lab")
        expect(stills).to_have_count(2)
        for cell in (1, 2):
            select_cell(page, cell)
            page.keyboard.press("Control+Enter")
        lab.locator(".nn-play").click()
        goes_on(lab)
        lab.locator(".nn-play").click()
        trained = stands_still(lab)
        assert ask(page, "print(runs, 'sliding' in dir(), 'below' in dir())") == "1 False False"

        for saved in (False, True):
            page.reload()
            wait_for_kernel(page)
            expect(lab.locator(".nn-position")).to_have_text(f"epoch {trained}")
            expect(stills).to_have_count(1)
            assert not (saved and page.evaluate("jupyterapp.shell.currentWidget.model.dirty"))
            run_command(page, "docmanager:save")
            assert list(nbformat.read(path, 4).cells[2].outputs[0].data) == ["image/png", "text/plain"]
        lab.locator(".nn-step").click()
        expect(lab.locator(".nn-position")).to_have_text(f"epoch {trained + 1}")

        run_command(page, "docmanager:save")
        page.evaluate("jupyterapp.shell.currentWidget.dispose()")
        page.evaluate(
            "async () => { await jupyterapp.commands.execute('docmanager:open', {path: 'back.ipynb'}); }"
        )
        lab.locator(".nn-play").click()
        goes_on(lab)
        assert epoch(lab) > trained


def test_the_next_day_a_lab_is_a_still_and_other_widgets_are_saved_as_they_were(notebook, server):
    page = notebook([SLIDING, "import ipywidgets\nipywidgets.Button()"])
    labs(page, 1)
    run_command(page, "docmanager:save")
    saved = (server.root / page.evaluate("jupyterapp.shell.currentWidget.context.path")).read_text("utf-8")
    assert len(saved) < 80_000
    assert ["widget-view" in str(cell["outputs"]) for cell in json.loads(saved)["cells"]] == [False, True]
    server.shut_down_kernels()
    page.reload()
    wait_for_kernel(page)
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    (lab,) = labs(page, 1)
    lab.locator(".noUi-handle").press("ArrowRight")
    says(lab, "a = 51")
