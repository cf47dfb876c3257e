"""A learner's hands on real labs."""

from acting import PLAYING, SLIDING, TRAINING, changed, epoch, goes_on, labs, pixels, says, stands_still
from playwright.sync_api import expect

from tools.browser import ask, run_all, show_lab
from tools.lessons import run_lesson
from tools.screenshots import drag


def test_a_lesson_follows_a_slider_and_a_dragged_point(notebook):
    page = notebook("01")
    run_all(page)
    lab = show_lab(page, 0)
    start = pixels(lab)
    drag(lab.locator(".noUi-target").first, (0.67, 0.5), (1.1, 0.5))
    says(lab, "19.00")
    slid = changed(lab, start)
    drag(lab.locator("canvas"), (0.5, 0.5), (0.01, 0.99))
    says(lab, "−8.00")
    assert changed(lab, slid) != start


def test_a_lesson_plays_pauses_rewinds_and_resets(notebook):
    page = notebook("07")
    run_all(page)
    lab = show_lab(page, [lab.play is not None for lab in run_lesson("07").labs].index(True))
    start = pixels(lab)
    lab.locator(".nn-play").click()
    goes_on(lab)
    lab.locator(".nn-play").click()
    assert stands_still(lab) >= 4
    trained = changed(lab, start)
    lab.locator(".nn-rewind").fill("1")
    expect(lab.locator(".nn-position")).to_have_text("epoch 1")
    rewound = changed(lab, trained)
    lab.locator(".nn-reset").click()
    changed(lab, rewound)
    assert epoch(lab) == 0


def test_a_wild_drag_leaves_one_picture_never_blank_and_ending_on_the_final_value(notebook):
    (lab,) = labs(notebook([SLIDING]), 1)
    pixels(lab)
    lab.evaluate(
        """lab => { window.blanks = 0; const look = () => {
          const all = lab.querySelectorAll('canvas, img');
          blanks += all.length !== 1 || all[0].getContext('2d').getImageData(9, 9, 1, 1).data[3] === 0;
          requestAnimationFrame(look); }; look(); }"""
    )
    slider = lab.locator(".noUi-target")
    for start, end in [(0.5, 0.9), (0.9, 0.1), (0.1, 0.8), (0.8, -0.2)]:
        drag(slider, (start, 0.5), (end, 0.5))
    says(lab, "a = 0")
    dragged = pixels(lab)
    ask(lab.page, "sliding.set(a=70)")
    says(lab, "a = 70")
    moved = changed(lab, dragged)
    ask(lab.page, "sliding.set(a=0)")
    assert changed(lab, moved) == dragged
    assert lab.page.evaluate("blanks") == 0


def test_errors_and_printing_appear_under_the_figure_as_text(notebook):
    source = SLIDING + '    print("<b>x</b>")\n    if a == 51:\n        ax.plto("<i>")\n'
    (lab,) = labs(notebook([source]), 1)
    lab.locator(".noUi-handle").press("ArrowRight")
    expect(lab.locator(".nn-error")).to_contain_text('line 8:  ax.plto("<i>")')
    expect(lab.locator(".nn-printed")).to_have_text("<b>x</b>")
    lab.locator(".noUi-handle").press("ArrowRight")
    expect(lab.locator(".nn-error")).to_be_hidden()


def test_the_keyboard_alone_moves_a_point_and_plays(notebook):
    dragging = (
        "from nnlib.labs import Draggable\n@live(p=Draggable((0.1, 0.1)))\n"
        "def dot(ax, p):\n    ax.set_title(f'right {p[0] > 0.8}')"
    )
    dot, training = labs(notebook([TRAINING, dragging, PLAYING.format(speed=1)]), 2)
    dot.locator("canvas").focus()
    for key in ["Enter", *["Shift+ArrowRight"] * 7, "Enter"]:
        dot.page.keyboard.press(key)
    says(dot, "right True")
    training.locator(".nn-play").press("Enter")
    goes_on(training)


def test_a_dense_screen_gets_a_dense_picture_and_a_browser_without_a_decoder_gets_one_too(notebook):
    page = notebook([SLIDING], density=2, size=(1280, 720))
    page.evaluate("delete window.ImageDecoder")  # as on a hub served over plain http
    (lab,) = labs(page, 1)
    before = pixels(lab)
    lab.locator(".noUi-handle").press("ArrowRight")
    changed(lab, before)
    assert lab.locator("canvas").evaluate("canvas => canvas.width / canvas.clientWidth") == 2


def test_two_labs_play_at_once(notebook):
    both = labs(notebook([TRAINING, PLAYING.format(speed=4), PLAYING.format(speed=1)], size=(1440, 1800)), 2)
    for lab in both:
        lab.locator(".nn-play").click()
    for lab in both * 2:
        goes_on(lab)


def test_dragging_while_a_cell_plots_harms_neither(notebook):
    page = notebook([SLIDING])
    (lab,) = labs(page, 1)
    plotting = """
import io, time, matplotlib.pyplot as plt
pictures, end = set(), time.time() + 4
while time.time() < end:
    plt.plot([1, 2]); plt.title(r"$\\frac{x^2}{y}$")
    plt.savefig(file := io.BytesIO(), format="raw"); plt.close()
    pictures.add(file.getvalue())
"""
    page.evaluate(
        "code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code}); }",
        plotting,
    )
    for start, end in [(0.5, 0.9), (0.9, 0.1), (0.1, 1.2)]:
        drag(lab.locator(".noUi-target"), (start, 0.5), (end, 0.5))
    says(lab, "a = 100")
    assert ask(page, "print(len(pictures))") == "1"
    expect(lab.locator(".nn-status")).to_be_hidden()


def test_the_verdict_unfolds_and_an_endless_loop_can_be_interrupted(notebook):
    cells = [
        "import numpy as np\nfrom nnlib.exercises import check\nkept = 7",
        "def average_scores(X):\n    return X.mean(axis=0)\ncheck(average_scores)",
        "def average_scores(X):\n    while True:\n        globals()['looping'] = True\ncheck(average_scores)",
    ]
    page = notebook(cells)
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells'); }")
    hints = page.locator(".jp-OutputArea summary")
    expect(hints.nth(1)).to_be_hidden()
    hints.first.click()
    expect(hints.nth(1)).to_be_visible()
    page.wait_for_timeout(1000)
    page.evaluate("jupyterapp.commands.execute('notebook:interrupt-kernel')")
    expect(page.get_by_text("KeyboardInterrupt").first).to_be_visible()
    again = "def average_scores(X): return X.mean(1)\nprint(kept, looping, check(average_scores).status)"
    assert ask(page, again) == "7 True correct"
