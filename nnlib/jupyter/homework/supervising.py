"""Start a submission's process, hold it to its limits, and start it again without a step that stopped it."""

import json
import multiprocessing
import os
import signal
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from nnlib.jupyter.homework.submission import MOST_WRITTEN, work

MOST_MEMORY, MOST_TRIES = 1_000_000_000, 8


def starter() -> Any:
    """Neither way copies this process, which holds the solutions. A fork server saves the imports' time."""
    os.environ.update(PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
    context.set_forkserver_preload([f"{__package__}.command"])
    return context


class Stop(NamedTuple):
    """Why a step was cut off."""

    why: str
    cause: str | None = None  # the name of a common mistake


@dataclass
class Report:
    answers: dict[str, dict[str, Any]] = field(default_factory=dict)  # as logged, by exercise
    stops: dict[str, Stop] = field(default_factory=dict)  # by step
    notes: list[str] = field(default_factory=list)


def supervise(context: Any, job: tuple[Any, ...], names: list[str], seconds: float) -> Report:
    report = Report()
    for _ in range(MOST_TRIES):
        with tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as folder:
            (log := Path(folder, "log")).touch()
            process = context.Process(target=work, args=(*job, {*report.stops, *report.answers}, log))
            stop, last = _watch(process, log, seconds), dict[str, Any]()
            for line in _lines(log):
                last = line if "step" in line else {} if "name" in line else last
                if line.get("name") in names:
                    report.answers[line["name"]] = line
                elif "error" in line:
                    report.notes.append(f"Cell {line.get('cell')} has an error: {line['error']}.")
        if not last or {*names} <= {*report.answers}:
            break
        report.stops[str(last["step"])] = stop
        if "cell" in last:
            report.notes.append(f"A part of cell {last['cell']} was left out: it {stop.why}.")
    return report


def _watch(process: Any, log: Path, seconds: float) -> Stop:
    """Wait for its end, or end it. Return what went wrong, if it turns out not to have finished."""
    process.start()
    size, family, start = 0, [], time.monotonic()
    deadline = start + 60  # for Python to start
    try:
        while process.join(0.05) or process.is_alive():
            with suppress(psutil.Error, OSError):
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                if sum(member.memory_info().rss for member in family) > MOST_MEMORY:
                    return Stop(f"used over {MOST_MEMORY / 1e9:g} GB of memory")
                if size != (size := log.stat().st_size):
                    deadline = min(time.monotonic() + seconds, start + 60 * seconds)
            if time.monotonic() > deadline:
                return Stop(f"did not finish in {seconds:g} seconds", "endless")
        full = log.is_file() and log.stat().st_size >= MOST_WRITTEN
        return Stop(f"returned over {MOST_WRITTEN / 1e6:g} MB" if full else "ended or crashed Python")
    finally:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.join()


def _lines(log: Path) -> list[dict[str, Any]]:
    """The submission could write anything here, so only whole lines of the right kind count."""
    lines = []
    with suppress(OSError), log.open("rb") as file:
        for line in file.read(MOST_WRITTEN).splitlines():
            with suppress(ValueError, RecursionError):
                lines.append(json.loads(line))
    return [line for line in lines if isinstance(line, dict)]
