"""`make`: the notebook for students."""

import ast
import base64
import inspect
import json
import textwrap
import zlib
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nnlib.exercises import Exercise
from nnlib.exercises.answer_key import answer_key
from nnlib.exercises.exercise import Function
from nnlib.exercises.judging import judge
from nnlib.exercises.showing import plain_source
from nnlib.jupyter.homework.homework import Homework, samples_of
from nnlib.jupyter.homework.plain import Opaque, from_plain, to_plain
from nnlib.jupyter.homework.samples import FORMAT, MODULES

HOW = """Run the folded cell first. Then replace each `...` with your answer, and run its cell. Keep the \
functions' names. `check` tries your answer on sample inputs; marking uses other inputs too. Save this \
notebook, and hand it in."""
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


class NotData(Exception):
    """An input that a hand-out cannot hold."""


def make(homework: Homework, out: Path) -> list[str]:
    """Write the hand-out, and return a line about each exercise."""
    solutions = [exercise.solution for exercise in homework.exercises]
    stored, lines = zip(*(_stored(exercise, solutions) for exercise in homework.exercises), strict=True)
    data = json.dumps({"format": FORMAT, "exercises": ["dict", *stored]}).encode()
    packed = "\n".join(textwrap.wrap(base64.b64encode(zlib.compress(data)).decode(), 100))
    set_up = "# Run this cell first. It holds the sample inputs and the hints.\nimport numpy as np\n\n"
    set_up += f'from nnlib.jupyter.homework import checker\n\ncheck = checker("""\n{packed}\n""")'
    cells = [
        new_markdown_cell(f"# {homework.text.strip() or homework.path.stem}\n\n{HOW}", id="title"),
        new_code_cell(set_up, id="set-up", metadata={"jupyter": {"source_hidden": True}}),
    ]
    for n, exercise in enumerate(homework.exercises, 1):
        cells.append(new_markdown_cell(f"## {n}. `{exercise.name}`", id=f"task-{n}"))
        cells.append(
            new_code_cell(f"{_blank(exercise.solution)}\n\n\ncheck({exercise.name})", id=f"answer-{n}")
        )
    text = nbformat.writes(new_notebook(cells=cells, metadata=METADATA)) + "\n"
    if out.exists() and out.read_bytes() != text.encode():
        raise ValueError(f"{out} exists, and may hold someone's work. Delete it, or choose another name.")
    out.write_bytes(text.encode())
    return list(lines)


def _blank(solution: Function) -> str:
    """Its first line and its docstring, which sets the task."""
    task = inspect.getdoc(solution)
    text = (task or "").replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    text += "\n" if "\n" in text or text.endswith('"') else ""
    body = f'"""{text}"""\n...' if task else "..."
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(solution).parameters.values()]
    return f"def {solution.__name__}{inspect.Signature(parameters)}:\n{textwrap.indent(body, '    ')}"


def _stored(exercise: Exercise, solutions: list[Function]) -> tuple[Any, str]:
    entry = {"hints": list(exercise.hints), "ruled": exercise.rule is not None, "key": None}
    try:
        if not any(exercise.inputs):
            raise NotData("with no arguments, its result is its solution")
        key = answer_key(samples_of(exercise))
        mistakes = [
            (words, [(outcome.value, outcome.error) for outcome in outcomes])
            for words, outcomes in key.mistakes
            if not judge(outcomes, key)
        ]
        fields = {name: value for name, value in vars(key).items() if name != "rule"}
        fields |= {"mistakes": from_plain(to_plain(mistakes)), "seconds": round(key.seconds)}
        stored = to_plain((exercise.name, entry | {"key": fields}), partial(_as_input, solutions))
        hidden = len(exercise.inputs) - len(key.inputs)
        return stored, f"{exercise.name}: {len(key.inputs)} sample inputs, and {hidden} for marking alone"
    except NotData as reason:
        return to_plain((exercise.name, entry)), f"{exercise.name}: hints only, because {reason}"


def _as_input(solutions: list[Function], value: Any) -> list[Any]:
    """A random generator, or a function that stands by itself and is not a solution."""
    if isinstance(value, np.random.Generator) and isinstance(value.bit_generator, np.random.PCG64):
        return ["generator", value.bit_generator.state]
    if isinstance(value, Opaque):
        return ["other", value.looks]
    if isinstance(value, np.ufunc):
        return ["function", f"f = np.{value.__name__}"]
    if inspect.isfunction(value) and value not in solutions and value.__name__ != "<lambda>":
        used, source = inspect.getclosurevars(value), plain_source(value)
        if source and not used.nonlocals and used.globals.keys() <= MODULES.keys():
            return ["function", ast.unparse(ast.parse(source))]
    raise NotData(f"its input {value!r} is neither data nor a def that uses only np and math")
