"""The drawing pads of lessons 11 and 12, under a mouse and a finger in real JupyterLab."""

import re

from acting import changed, epoch, labs, pixels
from playwright.sync_api import expect

from tools.browser import ask, run_all, show_lab
from tools.lessons import read_lesson

CELL = """
from nnlib import Network, datasets, train
from nnlib.apps.digit_pad import digit_pad

digits, reader = datasets.mnist(6000), Network([784, 50, 10], "relu")
train(reader, digits.X, digits.y, epochs=5, learning_rate=0.05, momentum=0.9, batch_size=50)
digit_pad(reader)
"""


def cells(number, *ids):
    sources = {cell.id: cell.source for cell in read_lesson(number).cells}
    return [sources[name] for name in ids]


def press_and_draw(canvas, *corners):
    """Through these places, given as fractions of the figure from its top left."""
    canvas.scroll_into_view_if_needed()
    box, mouse = canvas.bounding_box(), canvas.page.mouse
    first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
    mouse.move(*first)
    mouse.down()
    for corner in rest:
        mouse.move(*corner, steps=5)


def test_a_drawn_digit_is_recognised(notebook):
    page = notebook([CELL])
    run_all(page)
    canvas = page.locator(".nn-view canvas")

    def says(words):
        expect(canvas).to_have_attribute("aria-label", re.compile(words), timeout=30_000)

    says("reads 3,")
    press_and_draw(canvas, (0.12, 0.3), (0.16, 0.22), (0.22, 0.25), (0.22, 0.38), (0.12, 0.68), (0.25, 0.68))
    says("reads 2,")  # before the button is released
    page.mouse.up()

    page.locator(".nn-lab").get_by_role("button", name="clear").click()
    says("nothing to read")
    for stroke in [(0.1, 0.2), (0.18, 0.2), (0.13, 0.55)], [(0.12, 0.38), (0.19, 0.38)]:
        press_and_draw(canvas, *stroke)
        page.mouse.up()
    says("reads 7,")


def test_a_finger_draws_without_scrolling_the_page(notebook):
    page = notebook([CELL, *["1\n" * 20] * 5])
    run_all(page)
    canvas = show_lab(page, 0).locator("canvas")
    expect(canvas).to_have_attribute("data-sharp", "true", timeout=30_000)
    box, screen = canvas.bounding_box(), page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for i in range(11):  # upwards, which would scroll
        at = {"x": box["x"] + 0.15 * box["width"], "y": box["y"] + (0.75 - 0.05 * i) * box["height"]}
        screen.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if i else "touchStart", "touchPoints": [at]}
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(canvas).to_have_attribute("aria-label", re.compile("reads 1,"), timeout=30_000)
    assert canvas.bounding_box() == box


def test_the_curve_pad_ignores_a_click_and_keeps_the_last_pass_of_a_stroke(notebook):
    sources = cells("11", "set-up", "smooth-idea", "strips-idea", "fitting-idea", "fitting-lab")
    stand_ins = "FRAME = {'xlim': (-3, 3), 'ylim': (-3, 3)}; TARGET = {}; miss_in_words = lambda *_: ''"
    page = notebook(["\n".join([stand_ins, *sources])])
    (lab,) = labs(page, 1)
    canvas, wave = lab.locator("canvas"), pixels(lab)
    press_and_draw(canvas, (0.1, 0.25), (0.4, 0.25), (0.4, 0.7), (0.1, 0.7))
    page.mouse.up()
    drawn = changed(lab, wave)
    assert ask(page, "print(draw_and_fit.play.value.y[1:-1].max() < -1)") == "True"

    lab.get_by_role("button", name="step").click()
    trained, epochs = changed(lab, drawn), epoch(lab)
    press_and_draw(canvas, (0.25, 0.4))
    page.mouse.up()
    page.wait_for_timeout(1000)
    assert pixels(lab) == trained and epoch(lab) == epochs > 0


def test_the_mistakes_slider_reaches_its_end_after_the_reader_is_replaced(notebook):
    first = cells("12", "set-up", "accuracy-exercise", "digits-data", "mistakes-idea")
    poor = "reader = Network([196, 10])"
    better = "nnlib.train(reader, seen_X, seen.y, 1, batch_size=50); unseen_P = mistakes = None"
    page = notebook(["\n".join([*first, poor]), *cells("12", "mistakes-lab"), better])
    (lab,) = labs(page, 1)
    before = pixels(lab)
    lab.get_by_role("slider").press("End")
    changed(lab, before)
    expect(lab.locator("canvas")).to_have_attribute(
        "aria-label", re.compile(r"accuracy 1?\d\.\d\d%.*read as")
    )
