"""Digits drawn with the mouse, in real JupyterLab, are recognised."""

import re

from playwright.sync_api import expect

from tools.browser import run_all, show_lab

CELL = """
from nnlib import Network, datasets, train
from nnlib.apps.digit_pad import digit_pad

digits, reader = datasets.digits(), Network([64, 100, 10], "relu")
train(reader, digits.X / 16, digits.y, epochs=40, learning_rate=0.2, batch_size=32)
digit_pad(reader)
"""


def test_a_drawn_digit_is_recognised(notebook):
    page = notebook([CELL])
    run_all(page)
    canvas = page.locator(".nn-view canvas")

    def says(words):
        expect(canvas).to_have_attribute("aria-label", re.compile(words), timeout=30_000)

    def press_and_draw(*corners):
        """Through these places, given as fractions of the figure from its top left."""
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        first, *rest = [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in corners]
        page.mouse.move(*first)
        page.mouse.down()
        for corner in rest:
            page.mouse.move(*corner, steps=5)

    says("reads 3,")
    press_and_draw((0.12, 0.3), (0.16, 0.22), (0.22, 0.25), (0.22, 0.38), (0.12, 0.68), (0.25, 0.68))
    says("reads 2,")  # before the button is released
    page.mouse.up()

    page.locator(".nn-lab").get_by_role("button", name="clear").click()
    says("nothing to read")
    for stroke in [(0.1, 0.2), (0.18, 0.2), (0.13, 0.55)], [(0.12, 0.38), (0.19, 0.38)]:
        press_and_draw(*stroke)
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
