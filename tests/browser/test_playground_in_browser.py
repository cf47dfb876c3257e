"""The playground in JupyterLab: play, reshape, add a point, rewind."""

import re

from playwright.sync_api import expect

from nnlib.apps.playground.drawing import BOXES
from nnlib.apps.playground.layout import HEIGHT, Layout, Spot
from tools.browser import run_command

PATIENCE = 30_000
START = "from nnlib.apps import playground\npg = playground()"
REPORT = "print('state', pg.network.sizes, len(pg.trainer.X), pg.trainer.epochs)"


def test_play_reshape_add_a_point_and_rewind(notebook):
    page = notebook([START, REPORT])
    run_command(page, "notebook:run-cell")
    lab = page.locator(".nn-lab")
    canvas, play, position = (lab.locator(part) for part in ("canvas", ".nn-play", ".nn-position"))
    expect(canvas).to_have_attribute("data-sharp", "true", timeout=PATIENCE)
    box = lab.bounding_box()
    assert box["width"] <= 1000 and box["height"] <= 760

    def pixels():
        return canvas.evaluate("canvas => canvas.toDataURL()")

    def click(x, y):
        canvas.click(position={"x": x, "y": HEIGHT - y})

    def reaches(epoch):
        expect(position).to_have_text(re.compile(f"^epoch {epoch}$"), timeout=PATIENCE)

    before = pixels()
    play.click()
    reaches(r"\d[\d,]+")
    play.click()
    assert pixels() != before

    click(*Layout(("x1", "x2"), (4, 2), 1, frozenset()).buttons[Spot("layers", 0, 1)])
    reaches(0)

    lab.get_by_label("on a click").select_option("add: class 1")
    play.click()
    reaches(r"\d[\d,]+")
    left, bottom, _, _ = BOXES["output"]
    click(left + 20, bottom + 20)  # while it trains
    play.click()

    lab.locator(".nn-rewind").fill("5")
    reaches(5)
    lab.locator(".nn-step").click()
    reaches(6)

    page.evaluate("() => { jupyterapp.shell.currentWidget.content.activeCellIndex = 1; }")
    run_command(page, "notebook:run-cell")
    expect(page.get_by_text("state [2, 4, 2, 2, 1] 251 6")).to_be_attached(timeout=PATIENCE)

    play.click()
    lab.get_by_label("preset").select_option("three classes")
    expect(lab.get_by_label("momentum")).to_have_value("0.9", timeout=PATIENCE)
    reaches(r"\d[\d,]+")
    expect(lab.get_by_label("shape")).to_have_value("spiral")
    expect(lab.locator(".nn-error")).to_be_empty()
