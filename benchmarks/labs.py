"""Every slider, drag and play of every lesson in a real browser, beside the peers, worst first."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from statistics import median

from playwright.sync_api import Locator, Page

from benchmarks import probe
from benchmarks.bench import Bench, bench, kernel, megabytes, processor_seconds, table
from benchmarks.peers import PEERS
from nnlib.labs import Lab
from tools.browser import show_lab
from tools.lessons import NUMBERS, grip, read_lesson, run_lesson

COLUMNS = ["answer, ms", "pictures a second", "browser's frames", "trail, ms", "sharp, ms", "blank frames"]
STEPS = 4
WITH_LABS = [number for number in NUMBERS if "nnlib.exercises" in str(read_lesson(number))]


@dataclass(frozen=True)
class Row:
    lab: str
    panels: int
    control: str
    timing: probe.Timing


def first_slider(on: Bench, notebook: str) -> probe.Timing:
    with on.running(notebook) as (page, _):
        area = page if notebook in PEERS else show_lab(page, 0)
        return probe.slider(area.locator(probe.HANDLES).first, steps=20)


def medians(timings: list[probe.Timing]) -> list[float | None]:
    columns = zip(*map(astuple, timings), strict=True)
    known = [[value for value in column if value is not None] for column in columns]
    return [float(median(values)) if values else None for values in known]


def side_by_side(on: Bench, runs: int = 3) -> None:
    names = ["01", *PEERS]
    rounds = [[first_slider(on, name) for name in names] for _ in range(runs)]
    rows = [[name, *medians([timings[i] for timings in rounds])] for i, name in enumerate(names)]
    table(f"Lesson 01's first slider and its peers: medians of {runs} alternating runs", ["", *COLUMNS], rows)


def controls(element: Locator, lab: Lab) -> Iterator[tuple[str, probe.Timing]]:
    """`lab` is the twin, in this process, of the one in the page: it knows where there is a point to grip."""
    for handle in element.locator(probe.HANDLES).all():
        label = handle.evaluate("h => h.closest('.widget-slider').querySelector('label').innerText")
        yield f"slider {label}", probe.slider(handle, STEPS)
    for name, control in lab.controls.items():
        if control in lab.on_figure:
            place = lab.canvas.places[control.on or lab.panels.names[0]]
            low, high = place.box.get_points()
            path = [grip(lab, control), 0.8 * low + 0.2 * high, 0.2 * low + 0.8 * high]
            at, start, end = ((float(x), lab.panels.pixels[1] - float(y)) for x, y in path)
            yield f"drag {name}", probe.pointer(element.locator("canvas"), at, (start, end), STEPS)
    if lab.play:
        yield "play", probe.play(element, STEPS, speed=4)


def every_control(page: Page, number: str) -> Iterator[Row]:
    """`page` has run this lesson."""
    for i, twin in enumerate(run_lesson(number).labs):
        name, panels = f"{number}.{i + 1} {twin.draw.__name__}", len(twin.panels.names)
        yield from (Row(name, panels, *timed) for timed in controls(show_lab(page, i), twin))


def main(numbers: list[str] = WITH_LABS) -> None:
    rows, lessons = list[Row](), []
    with bench() as on:
        side_by_side(on)
        for number in numbers:
            with on.running(number) as (page, seconds):
                process = kernel(page)
                rows += every_control(page, number)
                page.wait_for_timeout(1000)
                before = processor_seconds(process)
                page.wait_for_timeout(2000)
                idle = 50 * (processor_seconds(process) - before)
                lessons.append([number, seconds, megabytes(process), idle])
    report(rows)
    table("Lessons", ["lesson", "Run All, s", "kernel after use, MB", "processor when idle, %"], lessons)


def report(rows: list[Row]) -> None:
    rows.sort(key=lambda row: -(row.timing.step or 0))
    by_hand = [row for row in rows if row.control != "play"]
    groups = {
        "one panel": [row for row in by_hand if row.panels == 1],
        "any size": by_hand,
        "play, flat out": [row for row in rows if row.control == "play"],
    }
    every = [[row.lab, row.panels, row.control, *astuple(row.timing)] for row in rows]
    table("Every control, slowest first", ["lab", "panels", "control", *COLUMNS], every)
    middle = [[name, len(of), *medians([row.timing for row in of])] for name, of in groups.items() if of]
    table("The median control", ["", "controls", *COLUMNS], middle)
