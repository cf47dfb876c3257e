"""What learners do to a notebook while a lab is live: interrupt, restart, re-run, scroll, save and reopen."""

import re

import pytest
from acting import (
    PLAYING,
    SLIDING,
    TRAINING,
    epoch,
    goes_on,
    labs,
    pixels,
    says,
    stands_still,
)
from playwright.sync_api import expect

from tools.browser import ask, run_all, run_command, select_cell, show_lab, wait_for_kernel

KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


def playing(notebook, *more, speed=4):
    page = notebook([TRAINING, PLAYING.format(speed=speed), *more])
    run_all(page)
    lab = show_lab(page, 0)
    lab.locator(".nn-play").click()
    goes_on(lab)
    return page, lab


def kernel_rests(page):
    """Wait for a whole second in which no view asks for a frame."""
    page.evaluate(
        f"""() => {{ window.asked = performance.now();
          {KERNEL}.anyMessage.connect((_, {{msg}}) => {{
            if (msg.content.data?.method === 'custom') asked = performance.now(); }}); }}"""
    )
    page.wait_for_function("performance.now() - asked > 1000", timeout=15_000)


def test_interrupting_in_mid_play_many_times_loses_nothing(notebook):
    page, lab = playing(notebook)
    for _ in range(12):
        page.evaluate(f"{KERNEL}.interrupt()")
        goes_on(lab, frames=2)
    assert ask(page, "print(data.X.shape)") == "(60, 2)"
    expect(lab.locator(".nn-error")).to_be_hidden()


def test_a_restart_in_mid_play_is_said_under_the_figure(notebook):
    page, lab = playing(notebook)
    page.evaluate(f"{KERNEL}.restart()")
    expect(lab.locator(".nn-status")).to_contain_text("The kernel has stopped")
    expect(lab.locator(".nn-play")).to_have_text("Play")
    wait_for_kernel(page)
    (lab,) = labs(page, 1)
    lab.locator(".nn-play").click()
    goes_on(lab)


@pytest.mark.parametrize(
    "command", ["notebook:delete-cell", "notebook:clear-cell-output", "notebook:run-cell"]
)
def test_a_playing_cell_that_is_deleted_cleared_or_run_again_stops(notebook, command):
    page, _ = playing(notebook)
    select_cell(page, 1)
    run_command(page, command)
    kernel_rests(page)


def test_a_lab_rests_while_scrolled_away_and_plays_on_when_back(notebook):
    page, lab = playing(notebook, *["1\n" * 20] * 30, speed=1)
    before = epoch(lab)
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(31)")
    kernel_rests(page)
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1)")
    goes_on(lab)
    lab.locator(".nn-play").click()
    assert stands_still(lab) > before
    kernel_rests(page)


def test_running_a_cell_again_releases_its_old_lab_and_no_other(notebook):
    page = notebook([SLIDING, SLIDING.replace("sliding", "other")], size=(1440, 1600))
    _, other = labs(page, 2)
    count = (
        "import comm, gc, matplotlib.figure as f; gc.collect()\n"
        "print(len(comm.get_comm_manager().comms), sum(type(o) is f.Figure for o in gc.get_objects()))"
    )
    before = ask(page, count)
    select_cell(page, 0)
    for _ in range(5):
        run_command(page, "notebook:run-cell")
    assert ask(page, count) == before
    for lab in (page.locator(".nn-lab").first, other):
        pixels(lab)
        lab.locator(".noUi-handle").press("ArrowRight")
        says(lab, "a = 51")


def test_play_leaves_the_busy_sign_alone_but_a_cell_lights_it_and_the_server_sees_both(notebook, server):
    page, lab = playing(notebook)
    page.evaluate(f"() => {{ window.signs = []; {KERNEL}.statusChanged.connect((_, s) => signs.push(s)); }}")
    (before,) = server.api("kernels")
    goes_on(lab)
    assert page.evaluate("signs") == []
    assert server.api("kernels")[0]["last_activity"] > before["last_activity"]  # or a hub would cull it
    ask(page, "1")
    assert page.evaluate("signs") == ["busy", "idle"]


@pytest.mark.parametrize(("lesson", "count"), [("07", 4), ("13", 8), ("14", 4)])
def test_the_tallest_labs_fit_a_small_laptop_and_turn_sharp_at_its_size(notebook, lesson, count):
    page = notebook(lesson, size=(1265, 720))  # 1280, less the scroll bar that a headless browser lacks
    run_all(page)
    window = page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()
    for number in range(count):
        lab = show_lab(page, number)
        pixels(lab)
        assert lab.bounding_box()["height"] <= window["height"]
        assert lab.evaluate("lab => lab.scrollWidth") <= window["width"]
        assert lab.locator("canvas").evaluate("canvas => canvas.width - canvas.clientWidth") == 0


def test_words_and_buttons_stand_out_in_the_dark_theme(notebook):
    page, lab = playing(notebook)
    try:
        page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Dark'})")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        expect(lab.locator(".nn-position")).to_have_css("color", re.compile(r"\(255, 255, 255"))
        for control in (".nn-step", ".nn-speed"):
            expect(lab.locator(control)).to_have_css("color", re.compile(r"\(255, 255, 255"))
            expect(lab.locator(control)).to_have_css("background-color", re.compile(r"\(\d\d, \d\d, \d\d\)"))
        goes_on(lab)
    finally:  # the server keeps the setting for other tests
        page.evaluate("jupyterapp.commands.execute('apputils:change-theme', {theme: 'JupyterLab Light'})")


def test_chinese_names_are_drawn_in_an_installed_font(notebook):
    page = notebook([SLIDING.replace("a = {a}", "好瓜"), "from matplotlib import rcParams"])
    (lab,) = labs(page, 1)
    if ask(page, "print(len(rcParams['font.family']))") == "1":
        expect(lab.locator(".nn-printed")).to_contain_text("missing from font")
    else:
        lab.locator(".noUi-handle").press("ArrowRight")
        pixels(lab)
        expect(lab.locator(".nn-printed")).to_be_hidden()
