"""`mark`: find the submissions, have each one run, and judge what its answers returned."""

import io
import os
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cloudpickle
import nbformat

from nnlib.exercises import course
from nnlib.exercises.answer_key import AnswerKey, answer_key
from nnlib.exercises.common_mistakes import cause
from nnlib.exercises.judging import judge
from nnlib.exercises.running import Outcome
from nnlib.exercises.verdict import Verdict
from nnlib.jupyter.homework.homework import Homework
from nnlib.jupyter.homework.plain import from_plain
from nnlib.jupyter.homework.supervising import MOST_TRIES, Report, Stop, starter, supervise

MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class Marked:
    file: str  # its path within the folder
    verdicts: dict[str, Verdict]
    notes: list[str]  # about the notebook as a whole


def find_submissions(folder: Path, but: Collection[Path]) -> list[Path]:
    """Every file, except hidden ones, checkpoints, and those beside a student's one notebook."""
    found = []
    for place, folders, names in folder.walk():
        folders[:] = [f for f in folders if f[0] != "." and f != "__MACOSX" and place / f not in but]
        files = [place / n for n in names if n[0] != "." and place / n not in but and (place / n).is_file()]
        files = [
            f for f in files if "-checkpoint" not in f.name or f.name.replace("-checkpoint", "") not in names
        ]
        notebooks = [file for file in files if file.suffix.lower() == ".ipynb"]
        found += notebooks if len(notebooks) == 1 and place != folder else files
    return sorted(found)


def mark_all(homework: Homework, folder: Path, files: list[Path], seconds: float) -> Iterator[Marked]:
    """In order, on all the cores."""
    keys = [answer_key(exercise) for exercise in homework.exercises]
    context, tasks, cores = starter(), _tasks(homework, keys), os.process_cpu_count() or 1
    seconds = max(seconds, *(2 * key.seconds for key in keys))

    names = [key.name for key in keys]
    if not supervise(context, ([], tasks, False), names, seconds).answers:  # or the whole class would get 0
        raise ValueError(f"The inputs in {homework.path.name} cannot be copied to another process.")

    def run(file: Path) -> Report | str:
        if file.stat().st_size > MOST_BYTES:
            return f"This file is over {MOST_BYTES / 1e6:g} MB, so it was not opened."
        try:
            notebook = nbformat.convert(nbformat.reader.reads(file.read_text("utf-8-sig")), 4)
            cells = [(n, str(c.source)) for n, c in enumerate(notebook.cells, 1) if c.cell_type == "code"]
        except Exception:  # nbformat has no one error for this
            return "This file is not a notebook, or is damaged. If it is a zip file, unpack it first."
        return supervise(context, (cells, tasks, homework.is_lesson), names, seconds)

    with ThreadPoolExecutor(cores) as pool:
        for file, report in zip(files, pool.map(run, files, buffersize=16 * cores), strict=True):
            name = os.fsencode(file.relative_to(folder).as_posix()).decode(errors="replace")
            if isinstance(report, str):
                yield Marked(name, {key.name: Verdict("not attempted", "") for key in keys}, [report])
            else:
                yield Marked(
                    name, {k.name: _verdict(k, report) for k in keys}, [*dict.fromkeys(report.notes)]
                )


def _tasks(homework: Homework, keys: list[AnswerKey]) -> bytes:
    """The inputs alone. Functions among them are copied, so that their file is not imported over there."""

    class Guarded(cloudpickle.Pickler):
        def persistent_id(self, thing: Any) -> None:
            if not homework.is_lesson and any(thing is exercise.solution for exercise in homework.exercises):
                raise ValueError(f"An input or a driver uses the solution {thing.__name__}. It must not.")

    cloudpickle.register_pickle_by_value(course)
    bare = [replace(key, expected=[], mistakes=[], extremes=[], rule=None) for key in keys]
    Guarded(file := io.BytesIO()).dump(bare)
    return file.getvalue()


def _verdict(key: AnswerKey, report: Report) -> Verdict:
    if not (line := report.answers.get(key.name)):
        stop = report.stops.get(key.name, Stop(f"was not reached in {MOST_TRIES} tries"))
        return Verdict("wrong", f"Your `{key.name}` {stop.why}.", cause=stop.cause)
    try:
        outcomes = [
            Outcome(from_plain(value), str(error), str(at), str(printed), stopped=bool(stopped))
            for value, error, at, printed, stopped in line["outcomes"]
        ]
        if not outcomes:
            return Verdict("not attempted", f"There is no function called `{key.name}`.")
        if len(outcomes) != len(key.inputs) and not outcomes[-1].stopped:
            raise ValueError
        misfit = cause("arguments", key.name, ", ".join(key.parameters)) if line["misfit"] else None
        verdict = judge(outcomes, key, misfit)
        if verdict.status == "not attempted":
            return replace(verdict, reason="It is not filled in.")
        return replace(verdict, error=next((outcome.error for outcome in outcomes if outcome.error), ""))
    except Exception:  # whatever came back, the rest of the class is still marked
        return Verdict("wrong", f"What your `{key.name}` returned could not be judged.")
