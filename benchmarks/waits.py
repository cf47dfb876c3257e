"""How long a learner waits for training, at each lab's own speed: on a laptop, and in the browser alone."""

import re
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator

from benchmarks import playground, site
from benchmarks.bench import bench, table
from nnlib.apps.playground.setup import PRESETS
from nnlib.labs.controls.runs import TrainerRun
from tools.browser import chromium, show_lab
from tools.lessons import run_lesson
from tools.site import hosting

LESSONS = ["13", "15", "16", "17", "18", "19"]
OPEN_ENDED = 300  # epochs, for a run with no end of its own


def play(lab: Locator, until: int) -> list[object]:
    """The epoch or step that is on show after ten seconds, and the seconds until the last."""
    lab.locator(".nn-play").click()
    start, now, early = time.perf_counter(), 0, 0
    while now < until and lab.locator(".nn-playing").count():
        lab.page.wait_for_timeout(200)
        now = int(re.sub(r"\D", "", lab.locator(".nn-position").inner_text()))
        early = now if time.perf_counter() - start < 10 else early
    seconds = time.perf_counter() - start
    lab.locator(".nn-reset").click()
    return [until, early, seconds]


def every_run(running: Callable[[str], Any]) -> Iterator[list[object]]:
    for number in LESSONS:
        twins, played = run_lesson(number).labs, set()
        with running(number) as (page, _):
            for i, twin in enumerate(twins):
                if twin.play and isinstance(twin.play.run, TrainerRun) and twin.play not in played:
                    played.add(twin.play)
                    name = f"{number}.{i + 1} {twin.draw.__name__}"
                    yield [name, *play(show_lab(page, i), twin.play.until or OPEN_ENDED)]
    with running("playground") as (page, _):
        for name in PRESETS:
            (lab := show_lab(page, 0)).locator(".pg-preset select").select_option(name)
            page.wait_for_timeout(1000)
            yield [name, *play(lab, OPEN_ENDED)]


def main() -> None:
    with bench() as on:
        laptop = list(every_run(lambda name: on.running(name if name.isdigit() else [playground.CELL])))
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        hosting(site.build_ours(Path(folder))) as host,
    ):
        alone = list(every_run(partial(site.running, browser, host)))
    header = ["run", "length", "laptop: after 10 s", "seconds", "browser: after 10 s", "seconds"]
    table("Waiting for training", header, (a + b[2:] for a, b in zip(laptop, alone, strict=True)))
