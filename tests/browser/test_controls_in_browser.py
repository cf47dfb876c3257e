"""Typing, Jupyter's keys, the full screen and touch."""

from acting import SLIDING, TRAINING, epoch, labs, pixels, says
from playwright.sync_api import expect

from tools.browser import ask, run_command, select_cell
from tools.screenshots import drag

NUMBERS = """\
from ipywidgets import FloatSlider
from nnlib.labs import Play, live, log_slider
share = FloatSlider(max=1, step=0.05, readout_format=".0%")
@live(w=(-3.0, 3.0), rate=log_slider(0.01, 10), share=share, run=Play(new_trainer, until=3))
def numbers(ax, run, w=1.0, rate=0.3, share=0.25):
    ax.set_title(f"{w} {rate} {share}")
"""
ACTIVE = "jupyterapp.shell.currentWidget.content.activeCellIndex"


def test_typed_numbers_are_taken_and_jupyters_keys_work_after_any_control(notebook):
    page = notebook([TRAINING, NUMBERS, "1"])
    (lab,) = labs(page, 1)
    pixels(lab)
    says(lab, "1.0 0.3 0.25")
    for which, keys, title in [
        (0, "2", "2.0 0.3 0.25"),
        (0, "-2", "-2.0 0.3 0.25"),
        (0, "End Backspace Backspace 5", "-2.5 0.3 0.25"),
        (0, "0,33", "0.33 0.3 0.25"),
        (1, "0.08", "0.33 0.08 0.25"),
        (1, "7oops", "0.33 0.08 0.25"),
        (2, "40%", "0.33 0.08 0.4"),
    ]:
        lab.locator(".widget-readout").nth(which).click()
        for key in keys.split() if " " in keys else keys:
            page.keyboard.press(key)
        page.keyboard.press("Enter" if which else "Tab")
        says(lab, title)
        page.evaluate("document.activeElement.blur()")
    expect(lab.locator(".widget-readout")).to_have_text(["0.33", "0.080", "40%"])

    lab.locator(".nn-play").click()
    expect(lab.locator(".nn-position")).to_have_text("epoch 3")
    lab.locator(".nn-play").click()
    expect(lab.locator(".nn-status")).to_contain_text("Reset")
    assert ask(page, "print(numbers.play.value.epochs)") == "3" == str(epoch(lab))

    for control in (".nn-step", ".nn-rewind", ".nn-speed", ".noUi-handle", ".widget-readout"):
        page.evaluate("jupyterapp.shell.currentWidget.model.dirty = true")
        lab.locator(control).first.focus()
        page.keyboard.press("Control+s")
        page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    lab.locator(".nn-step").click()
    page.keyboard.press("Shift+Enter")
    says(lab, "1.0 0.3 0.25")
    assert page.evaluate(ACTIVE) == 2


def test_a_menu_and_a_slider_keep_their_arrow_keys(notebook):
    cell = "@live(a=list('abcdefgh'), n=(0, 9))\ndef menu(ax, a, n=5):\n    ax.set_title(f'{a}{n}')"
    (lab,) = labs(notebook([TRAINING, cell, "1"]), 1)
    pixels(lab)
    for control, key, title in (
        ("select", "ArrowDown", "b5"),
        ("select", "d", "d5"),
        (".noUi-handle", "ArrowUp", "d6"),
    ):
        lab.locator(control).press(key)
        says(lab, title)


def test_shift_enter_leaves_a_lab_in_view_folded_or_not(notebook):
    long = "1\n" * 25
    page = notebook([long, SLIDING, long, SLIDING + "#\n" * 20, long, long], size=(1280, 720))
    select_cell(page, 1)
    run_command(page, "notebook:hide-cell-code")
    for number, cell in enumerate((1, 3)):
        select_cell(page, cell)
        page.evaluate(f"jupyterapp.shell.currentWidget.content.scrollToItem({cell})")
        page.keyboard.press("Shift+Enter")
        lab = page.locator(".nn-lab").nth(number)
        expect(lab.locator("canvas")).to_have_attribute("data-sharp", "true")
        expect(lab).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(ACTIVE) == cell + 1


def test_a_lab_fills_the_screen_sharp_and_works_there_and_by_touch(notebook):
    dot = (
        "from nnlib.labs import Draggable\n@live(p=Draggable((0.1, 0.1)))\n"
        "def dot(ax, p):\n    ax.set_title(f'right {p[0] > 0.8}')"
    )
    page = notebook([SLIDING, dot], size=(1600, 900), touch=True)
    lab, dot = labs(page, 2)
    pixels(lab)
    canvas = lab.locator("canvas")
    lab.locator(".nn-full").click()
    page.wait_for_function("canvas => canvas.width > 900", arg=canvas.element_handle())
    assert abs(canvas.evaluate("c => c.width - c.getBoundingClientRect().width")) <= 1
    for part in (canvas, lab.locator(".widget-slider")):
        expect(part).to_be_in_viewport(ratio=0.99)
    drag(lab.locator(".noUi-target"), (0.5, 0.5), (0.8, 0.5))
    expect(lab.locator(".widget-readout")).to_have_text(["80"])
    lab.locator(".nn-full").click()
    expect(canvas).to_have_attribute("width", "500")

    screen = page.context.new_cdp_session(page)

    def swipe(element, start, end):
        element.scroll_into_view_if_needed()
        box = element.bounding_box()
        for kind, x in [("touchStart", start), ("touchMove", (start + end) / 2), ("touchMove", end)]:
            finger = {"x": box["x"] + x * box["width"], "y": box["y"] + box["height"] / 2}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(lab.locator(".noUi-target"), 0.8, -0.1)
    says(lab, "a = 0")
    swipe(dot.locator("canvas"), 0.3, 0.95)
    says(dot, "right True")


def test_a_paused_lab_far_away_follows_a_new_answer(notebook):
    talking = """\
from nnlib.jupyter.remarks import remark
answer = ["old"]
def gradients(network, X, y):
    remark(answer[0], "whose")
    return network.gradients(X, y)
@live(run=Play(lambda: Trainer(Network([2, 1]), data.X, data.y, gradients=gradients)))
def talking(ax, run):
    ax.set_title(run.epochs)
"""
    page = notebook([TRAINING, talking, "1\n" * 90])
    (lab,) = labs(page, 1)
    lab.locator(".nn-step").click()
    expect(lab.locator(".nn-notes")).to_have_text("old")
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(2, 'end')")
    ask(page, "answer[0] = 'new'")
    lab.scroll_into_view_if_needed()
    expect(lab.locator(".nn-notes")).to_have_text("new")
    assert epoch(lab) == 1
