"""The playground in JupyterLab: play, reshape, rewind, reload, and reach a goal."""

import re
from urllib.request import urlopen

import nbformat
from acting import labs, pixels
from PIL import Image
from playwright.sync_api import expect

from nnlib.apps.playground.drawing import BOXES
from nnlib.apps.playground.layout import HEIGHT, Layout, Spot
from nnlib.jupyter.copies import lessons
from tools.browser import ask, run_command, wait_for_kernel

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

    def picture():
        return canvas.evaluate("canvas => canvas.toDataURL()")

    def click(x, y):
        canvas.click(position={"x": x, "y": HEIGHT - y})

    def reaches(epoch):
        expect(position).to_have_text(re.compile(f"^epoch {epoch}$"), timeout=PATIENCE)

    before = picture()
    play.click()
    reaches(r"\d[\d,]+")
    play.click()
    assert picture() != before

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


def test_a_finished_run_survives_play_and_a_reload_and_only_reset_discards_it(notebook):
    # The sliders cannot show these two values, and must not replace them with ones that they can.
    page = notebook([START.replace("()", "(until=20, speed=2, points=205, noise=0.123)")])
    (lab,) = labs(page, 1)
    position = lab.locator(".nn-position")
    lab.locator(".nn-play").click()
    expect(position).to_have_text("epoch 20")
    trained = ask(page, "print(pg.code())")
    assert "m=205, noise=0.123" in trained

    for _ in ("before a reload", "and after it"):
        lab.locator(".nn-play").click()
        expect(lab).to_contain_text("Reset to start again")
        pixels(lab)
        expect(position).to_have_text("epoch 20")
        assert ask(page, "print(pg.code())") == trained
        page.reload()
        wait_for_kernel(page)
    lab.locator(".nn-reset").click()
    expect(position).to_have_text("epoch 0")

    lab.locator(".nn-step").click()
    expect(position).to_have_text("epoch 5")
    ask(page, "pg.set(seed=0)")
    expect(position).to_have_text("epoch 0")


def test_a_challenge_turns_green_only_for_its_stated_goal(notebook):
    (lesson,) = (path for path in lessons() if path.name.startswith("13"))
    source = next(cell.source for cell in nbformat.read(lesson, 4).cells if cell.id == "units-lab")
    page = notebook([f"from nnlib.apps import playground\n{source}"])
    (lab,) = labs(page, 1)

    def is_green(units):
        ask(page, f"by_units.set(hidden=[{units}]); by_units.lab.advance({100 + units});")
        expect(lab.locator(".nn-position")).to_have_text(f"epoch {100 + units}")
        expect(lab.locator("canvas")).to_have_attribute("aria-label", re.compile(r"validation (9[7-9]|100)"))
        picture = Image.open(urlopen(pixels(lab)))  # a data: address
        red, green, _ = picture.convert("RGB").getpixel((picture.width // 100, picture.height // 37))
        return green > red + 50

    assert not is_green(6) and is_green(3)
