"""examples/homework.py as an assignment in nbgrader, for the test of `.require()` and for the benchmark."""

import csv
import shutil
import subprocess
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from nnlib.exercises.showing import plain_source
from nnlib.jupyter.homework.homework import load
from tools import KERNELSPEC
from tools.model_class import HOMEWORK


def nbgrader(root: Path, *arguments: str) -> None:
    subprocess.run(["nbgrader", *arguments], cwd=root, check=True, capture_output=True)


def _cell(source: str, name: str, **kind: Any) -> Any:
    about = {"grade_id": name, "grade": False, "solution": False, "locked": False, "schema_version": 3}
    return new_code_cell(source, metadata={"nbgrader": about | kind})


def release(root: Path) -> Any:
    """Set the course up, and return the notebook that its students get."""
    (source := root / "source/hw").mkdir(parents=True)
    shutil.copy(HOMEWORK, source)
    set_up = "import numpy as np\nfrom nnlib.exercises import check\nfrom homework import EXERCISES"
    cells = [_cell(set_up, "set-up", locked=True)]
    for n, exercise in enumerate(load(str(HOMEWORK)).exercises):
        cells.append(_cell(plain_source(exercise.solution), f"answer-{n}", solution=True))
        line = f"check({exercise.name}, EXERCISES[{n}]).require()"
        cells.append(_cell(line, f"test-{n}", grade=True, locked=True, points=1))
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNELSPEC}), source / "hw.ipynb")
    nbgrader(root, "generate_assignment", "hw", "--ClearSolutions.enforce_metadata=False")
    return nbformat.read(root / "source/hw/hw.ipynb", 4)


def submit(root: Path, released: Any, student: str, answers: Any) -> None:
    """Hand in the functions of a filled hand-out, in nbgrader's notebook."""
    written = [
        cell.source.partition("\n\n\ncheck(")[0] for cell in answers.cells if cell.source[:4] == "def "
    ]
    for cell, source in zip(released.cells[1::2], written, strict=True):
        cell.source = source
    (folder := root / "submitted" / student / "hw").mkdir(parents=True)
    nbformat.write(released, folder / "hw.ipynb")


def scores(root: Path) -> dict[str, float]:
    nbgrader(root, "export")
    with (root / "grades.csv").open() as file:
        return {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
