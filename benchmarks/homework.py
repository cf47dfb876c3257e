"""`nnlib-homework mark` beside `nbgrader autograde`, and on a class ten times as large."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import psutil

from benchmarks.bench import table
from nnlib.jupyter.homework.handout import make
from nnlib.jupyter.homework.homework import load
from tools.model_class import HOMEWORK, write_class
from tools.nbgrader_course import nbgrader, release, scores, submit


def mark(folder: Path) -> list[float]:
    """Seconds, and the peak MB of all its processes together."""
    program, start, peak = Path(sys.executable).with_name("nnlib-homework"), time.perf_counter(), 0
    process = psutil.Popen(
        [program, "mark", HOMEWORK, folder, "--csv", f"{folder}.csv"], stdout=subprocess.DEVNULL
    )
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
        time.sleep(0.1)
    assert process.returncode == 0
    return [time.perf_counter() - start, peak / 1e6]


def autograde(root: Path, folder: Path, expected: dict[str, tuple[list[int], str]]) -> float:
    """It marks one notebook at a time, so the class is shared out, with a course for each core."""
    cores = os.process_cpu_count() or 1
    courses = [root / f"course-{n}" for n in range(cores)]
    released = [release(course) for course in courses]
    for n, name in enumerate(expected):
        submit(courses[n % cores], released[n % cores], f"s{n}", nbformat.read(folder / name, 4))
    start = time.perf_counter()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(lambda course: nbgrader(course, "autograde", "hw"), courses))
    seconds = time.perf_counter() - start
    assert sum(sum(scores(course).values()) for course in courses) == sum(
        sum(m) for m, _ in expected.values()
    )
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        make(load(str(HOMEWORK)), (root := Path(name)) / "hw.ipynb")
        handout = nbformat.read(root / "hw.ipynb", 4)
        classes = {size: write_class(handout, root / str(size), size, trouble=False) for size in (100, 1000)}
        rows: list[list[object]] = [["nnlib-homework", size, *mark(root / str(size))] for size in classes]
        rows.append(["nbgrader", 100, autograde(root, root / "100", classes[100]), None])
    table("Marking", ["", "submissions", "seconds", "peak MB"], rows)
