"""What the benchmarks share: a served copy of the course, the kernel's process, and a table."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.peers import write_peers
from nnlib.jupyter.copies import lessons
from tools.browser import Server, ask, chromium, jupyterlab, open_notebook, run_all, write_notebook


@dataclass(frozen=True)
class Bench:
    browser: Browser
    server: Server

    @contextlib.contextmanager
    def running(self, notebook: str | list[str]) -> Iterator[tuple[Page, float]]:
        """Run All on the notebook whose name starts so, or on these cells. Gives the page and the seconds."""
        if isinstance(notebook, str):
            (path,) = self.server.root.glob(f"{notebook}*.ipynb")
        else:
            path = write_notebook(self.server.root / "scratch.ipynb", notebook)
        with open_notebook(self.browser, self.server, path.name) as page:
            seconds = run_all(page)
            page.wait_for_timeout(2000)
            yield page, seconds


@contextlib.contextmanager
def bench() -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder:
        write_peers(Path(folder))
        for lesson in lessons():
            shutil.copy(lesson, folder)
        with jupyterlab(Path(folder)) as server, chromium() as browser:
            yield Bench(browser, server)


def kernel(page: Page) -> psutil.Process:
    return psutil.Process(int(ask(page, "import os; print(os.getpid())")))


def megabytes(process: psutil.Process) -> float:
    return process.memory_info().rss / 1e6


def processor_seconds(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, with numbers to about three figures."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
        return "" if value is None else str(value)

    print(f"\n### {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(cell, row)), "|", flush=True)
