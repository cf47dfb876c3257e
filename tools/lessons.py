"""Runs a lesson's cells in this process, so that tests and benchmarks can reach its labs and variables."""

import ast
import contextlib
import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest import mock

import matplotlib
import nbformat
import numpy as np
from matplotlib import pyplot

from nnlib.arrays import Array
from nnlib.exercises.catalogue import course_exercises
from nnlib.exercises.showing import plain_source
from nnlib.jupyter.copies import lessons
from nnlib.labs import Draggable, Lab
from nnlib.labs.lab import Frame
from nnlib.training import Trainer

NUMBERS = [path.name[:2] for path in lessons()]


@dataclass
class Lesson:
    names: dict[str, Any] = field(default_factory=lambda: {"__name__": "__main__"})
    labs: list[Lab] = field(default_factory=list)
    first_frames: list[Frame] = field(default_factory=list)  # of each lab, right after its own cell
    results: list[Any] = field(default_factory=list)  # of the cells that end in an expression

    def __getitem__(self, name: str) -> Any:
        return self.names[name]

    def run(self, source: str, solved: bool = False) -> None:
        """Run one cell. With `solved`, an exercise in it is first replaced by its solution, as shown."""
        cell = ast.parse(source)
        if solved:
            solutions = {exercise.name: exercise.solution for exercise in course_exercises()}
            for i, node in enumerate(cell.body):
                if isinstance(node, ast.FunctionDef) and node.name in solutions:
                    cell.body[i] = ast.parse(plain_source(solutions[node.name])).body[0]
        last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
        with (
            mock.patch.object(Lab, "__init__", autospec=True, side_effect=Lab.__init__) as made,
            contextlib.redirect_stdout(io.StringIO()),
        ):
            exec(compile(cell, "<cell>", "exec"), self.names)
            if isinstance(last, ast.Expr):
                self.results.append(eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.names))
        pyplot.close("all")
        for call in made.call_args_list:
            self.labs.append(call.args[0])
            self.first_frames.append(call.args[0].frame())


def grip(lab: Lab, control: Any) -> Array:
    """A pixel, counted from the bottom left, at which a press takes hold of a control on the figure."""
    place = lab.canvas.places[control.on or lab.panels.names[0]]
    if isinstance(control, Draggable):
        return place.to_pixels(np.atleast_2d(getattr(control.value, "X", control.value)))[0]
    return place.box.get_points().mean(axis=0)


def finished(trainer: Trainer, steps: int) -> Trainer:
    """Train on until this step, past any end of an epoch."""
    while trainer.steps < steps:
        trainer.advance(steps - trainer.steps)
    return trainer


def read_lesson(number: str) -> Any:
    (path,) = (path for path in lessons() if path.name.startswith(number))
    return nbformat.read(path, as_version=4)


def run_page(page: Path) -> Lesson:
    """Run the examples on a page of the manual, as the cells of one notebook."""
    lesson = Lesson()
    for block in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        lesson.run(block)
    return lesson


def run_lesson(number: str, solved: bool = False) -> Lesson:
    """Run All on a lesson such as "07"."""
    return run_notebook(read_lesson(number), solved)


def run_notebook(notebook: Any, solved: bool = False) -> Lesson:
    matplotlib.use("agg")
    lesson = Lesson()
    for cell in notebook.cells:
        if cell.cell_type == "code":
            lesson.run(cell.source, solved)
    return lesson


def torch_lesson() -> Lesson:
    """Lesson 20 as far as its two transformers, which have the same weights. Nothing is trained."""
    notebook = read_lesson("20")
    notebook.cells = notebook.cells[: [cell.id for cell in notebook.cells].index("parts-idea")]
    return run_notebook(notebook)
