"""The site beside stock JupyterLite. NNLIB_PYODIDE names a folder of Pyodide, which both use."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page

from benchmarks import labs, playground, probe
from benchmarks.bench import table
from benchmarks.peers import PEERS, SCENE
from nnlib.jupyter.copies import LESSONS, lessons
from nnlib.jupyter.site.command import build
from nnlib.jupyter.site.live import EXTENSIONS, extension
from tools.browser import chromium, run_all, show_lab, write_notebook
from tools.site import Host, hosting, visitor, wait_for_python

FIRST = "01_perceptron.ipynb"
WHEELS = ["ipywidgets", "jupyterlab_widgets", "comm", "bqplot", "bqscales", "traittypes"]
PICTURES = {FIRST: ".nn-lab canvas[data-sharp]", "interact": ".jupyter-widgets img", "bqplot": ".bqplot svg",
            "empty trip": ".widget-html svg"}  # fmt: skip


def build_ours(work: Path) -> Path:
    shutil.copytree(LESSONS, work / "lessons")
    write_notebook(work / "lessons" / "playground.ipynb", [playground.CELL])
    build(work / "ours", os.environ["NNLIB_PYODIDE"], work / "lessons")
    return work / "ours"


def build_stock(work: Path, pyodide: str) -> Path:
    """As its manual says, with the wheels served beside it and installed by `%pip`."""
    (work / "files").mkdir(parents=True)
    for name, source in PEERS.items():
        install = f"%pip install -q ipywidgets {'bqplot' * (name == 'bqplot')}"
        write_notebook(work / "files" / f"{name}.ipynb", [install, SCENE, source])
    config = {
        "apps": ["lab"], "output_dir": "site/live", "ignore_sys_prefix": True, "no_sourcemaps": True,
        "federated_extensions": [str(extension(name)) for name in [*EXTENSIONS[:2], "bqplot", "bqscales"]],
    }  # fmt: skip
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": config}))
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": {"exposeAppInBrowser": True}}))
    shutil.copytree(pyodide, work / "static" / "pyodide", copy_function=shutil.copyfile)
    for command in ["pip", "download", "--no-deps", "-d", "pypi", *WHEELS], ["jupyterlite_core", "build"]:
        subprocess.run([sys.executable, "-m", *command], cwd=work, check=True, capture_output=True)
    return work / "site"


def visit(context: BrowserContext, host: Host, name: str) -> tuple[Page, float]:
    """Seconds from the link to a live picture. In stock JupyterLite, Run All is pressed at once."""
    page, start = context.new_page(), time.perf_counter()
    page.goto(host.lesson(name if name == FIRST else f"{name}.ipynb"), wait_until="commit")
    if name != FIRST:
        page.wait_for_function(
            "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        )
        run_all(page)
    page.locator(PICTURES[name]).first.wait_for(state="attached")
    return page, time.perf_counter() - start


def first_slider(browser: Browser, host: Host, name: str) -> tuple[list[float], probe.Timing]:
    host.sent.clear()
    with visitor(browser, host) as context:
        page, first = visit(context, host, name)
        megabytes = sum(host.sent.values()) / 1e6
        page.close()
        page, second = visit(context, host, name)
        page.wait_for_timeout(2000)
        area = show_lab(page, 0) if name == FIRST else page
        return [first, second, megabytes], probe.slider(area.locator(probe.HANDLES).first, steps=20)


@contextlib.contextmanager
def running(browser: Browser, host: Host, name: str) -> Iterator[tuple[Page, float]]:
    """Run All on the lesson whose name starts so, or else on the notebook of this name."""
    file = next((lesson.name for lesson in lessons() if lesson.name.startswith(name)), f"{name}.ipynb")
    with visitor(browser, host) as context:
        (page := context.new_page()).goto(host.lesson(file))
        wait_for_python(page)
        yield page, run_all(page)


def main(numbers: list[str] = labs.WITH_LABS, runs_each: int = 3) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        root, pyodide = Path(folder), os.environ["NNLIB_PYODIDE"]
        with (
            hosting(build_ours(root), True) as ours,
            hosting(build_stock(root / "stock", pyodide), True) as stock,
        ):
            rounds = [
                [first_slider(browser, ours if name == FIRST else stock, name) for name in PICTURES]
                for _ in range(runs_each)
            ]
            rows = [
                [
                    name,
                    *map(median, zip(*(r[0] for r in runs), strict=True)),
                    *labs.medians([r[1] for r in runs]),
                ]
                for name, *runs in zip(PICTURES, *rounds, strict=True)
            ]
            table(
                f"Medians of {runs_each} alternating runs",
                ["", "first visit, s", "second, s", "MB", *labs.COLUMNS],
                rows,
            )
            with running(browser, ours, "playground") as (page, _):
                playground.beside_the_loop(page)
            controls, times = list[labs.Row](), []
            for number in numbers:
                with running(browser, ours, number) as (page, seconds):
                    controls += labs.every_control(page, number)
                    times.append([number, seconds])
    labs.report(controls)
    table("Lessons", ["lesson", "Run All, s"], times)
