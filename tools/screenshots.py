"""Run a copy of a notebook in JupyterLab, and photograph each lab at its start and after using it.

Errors in cells, in labs and in the browser's console are printed.
"""

import argparse
import contextlib
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page
from playwright.sync_api import TimeoutError as BrowserTimeout

from tools.browser import chromium, jupyterlab, open_notebook, run_all, run_command

SHARPEN_MS = 900  # time for the last frame to arrive and turn sharp
GAP = 16


def settle(lab: Locator) -> None:
    lab.evaluate("lab => lab.scrollIntoView({block: 'center'})")
    lab.page.wait_for_timeout(SHARPEN_MS)


def photograph(lab: Locator, name: str) -> Image.Image:
    settle(lab)
    for text in filter(str.strip, lab.locator(".nn-error").all_inner_texts()):
        print(f"{name}: {text}")
    return Image.open(io.BytesIO(lab.screenshot()))


def drag(element: Locator, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Drag between two places, given as fractions of the element's width and height."""
    element.scroll_into_view_if_needed()
    box, mouse = element.bounding_box(), element.page.mouse
    assert box is not None
    first, last = ((box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in (start, end))
    mouse.move(*first)
    mouse.down()
    mouse.move(*last, steps=8)
    mouse.up()


def move_controls(lab: Locator) -> None:
    for slider in lab.locator(".widget-slider .noUi-target:not([disabled]):visible").all():
        track, handle = slider.bounding_box(), slider.locator(".noUi-handle").first.bounding_box()
        assert track is not None and handle is not None
        now = (handle["x"] + handle["width"] / 2 - track["x"]) / track["width"]
        drag(slider, (now, 0.5), (0.3 if now > 0.55 else 0.8, 0.5))
    for menu in lab.locator("select:enabled:visible").all():
        menu.select_option(index=menu.evaluate("menu => (menu.selectedIndex + 1) % menu.length"))
    for group in lab.locator(".widget-toggle-buttons:visible, .widget-radio:visible").all():
        others = group.locator("button:enabled:not(.mod-active), input:enabled:not(:checked)")
        if others.count():
            others.first.click()
    switches = "input[type=checkbox], button.widget-toggle-button:not(.widget-toggle-buttons *, .nn-play)"
    for switch in lab.locator(f":is({switches}):enabled:visible").all():
        switch.click()


def use(lab: Locator) -> None:
    """Move every control, drag on the picture, and play for a second."""
    move_controls(lab)
    for canvas in lab.locator(".nn-view canvas:visible").all():
        drag(canvas, (0.3, 0.55), (0.38, 0.35))
    for play in lab.locator("button.nn-play:enabled").all():
        settle(lab)
        paused = play.evaluate("button => button.outerHTML")
        play.click()
        lab.page.wait_for_timeout(1000)
        if play.evaluate("button => button.outerHTML") != paused:  # else it has stopped by itself
            play.click()


def save_lab(lab: Locator, path: Path) -> None:
    with contextlib.suppress(BrowserTimeout):  # a lab with no picture is worth seeing too
        lab.locator(".nn-view canvas").first.wait_for(timeout=10_000)
    before = photograph(lab, f"{path.stem}, at the start")
    use(lab)
    after = photograph(lab, f"{path.stem}, after use")
    sheet = Image.new("RGB", (max(before.width, after.width), before.height + GAP + after.height), "grey")
    sheet.paste(before, (0, 0))
    sheet.paste(after, (0, before.height + GAP))
    sheet.save(path)
    print(path)


def save_pages(page: Page, stem: Path) -> None:
    """The whole notebook, a window at a time."""
    window = page.locator(".jp-Notebook .jp-WindowedPanel-outer")
    height = window.evaluate("w => w.clientHeight")
    end = window.locator(".jp-WindowedPanel-viewport").evaluate("cells => cells.offsetHeight")
    for number, top in enumerate(range(0, end, height - 40), start=1):
        window.evaluate("(w, top) => { w.scrollTop = top; }", top)
        page.wait_for_timeout(SHARPEN_MS)
        path = f"{stem}-page{number:02}.png"
        window.screenshot(path=path)
        print(path)


def window_size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description=__doc__)
    parser.add_argument("notebook", type=Path)
    parser.add_argument("out_dir", type=Path)
    parser.add_argument("--dark", action="store_true", help="use the dark theme")
    parser.add_argument("--size", type=window_size, default="1440x900", help="the window (%(default)s)")
    parser.add_argument("--page", action="store_true", help="also save the whole lesson, a window at a time")
    args = parser.parse_args()
    args.out_dir.mkdir(parents=True, exist_ok=True)
    stem = args.out_dir / (args.notebook.stem + ("-dark" if args.dark else ""))

    def report(text: str) -> None:
        print(f"console: {text}")

    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(args.notebook, folder)
        with (
            jupyterlab(Path(folder), dark=args.dark, windowing=False) as server,
            chromium() as browser,
            open_notebook(browser, server, args.notebook.name, size=args.size, on_error=report) as page,
        ):
            run_command(page, "notebook:clear-all-cell-outputs")
            seconds = run_all(page)
            page.wait_for_timeout(2500)
            labs = page.locator(".nn-lab").all()
            print(f"{args.notebook.name}: ran in {seconds:.1f} s, {len(labs)} labs")
            for text in page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts():
                print(f"cell: {text}")
            if args.page:
                save_pages(page, stem)
            for number, lab in enumerate(labs, start=1):
                save_lab(lab, Path(f"{stem}-lab{number}.png"))


if __name__ == "__main__":
    main()
