"""What runs in a submission's own process. It is given inputs, and writes down what the answers return."""

import ast
import builtins
import json
import os
import pickle
import random
import re
import symtable
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn
from unittest.mock import MagicMock

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import nnlib.exercises
import nnlib.jupyter.homework
from nnlib.exercises.checker import wrong_arguments
from nnlib.exercises.running import run_each
from nnlib.exercises.showing import tidy
from nnlib.jupyter.homework.plain import to_plain

MOST_WRITTEN = 20_000_000  # bytes, in any one file


def work(
    cells: list[tuple[int, str]], tasks: bytes, only_answers: bool, skip: set[str], log: Path
) -> NoReturn:
    """Log each step as it starts, so that if it hangs or crashes, the next try can leave it out."""
    shell, file = _shell(log.parent), log.open("a", encoding="utf-8", buffering=1)
    keys = pickle.loads(tasks)

    def say(**line: Any) -> None:
        file.write(json.dumps(line) + "\n")

    steps = [(number, code) for number, cell in cells for code in _statements(shell.transform_cell(cell))]
    if only_answers:
        steps = _needed(steps, {key.name for key in keys})
    for place, (number, code) in enumerate(steps):
        if (step := f"{number}.{place}") not in skip:
            say(step=step, cell=number)
            try:
                shell.ex(compile(code, shell.compile.cache(code, number), "exec"))
            except BaseException as error:
                say(cell=number, error=tidy(f"{type(error).__name__}: {error}"))
    for key in (key for key in keys if key.name not in skip):
        say(step=key.name)
        if not callable(function := shell.user_ns.get(key.name)):
            say(name=key.name, outcomes=[], misfit=False)
            continue
        outcomes = []
        for outcome in run_each(function, key.inputs, key.driver, key.seconds):
            line = "" if outcome.stopped else outcome.line  # where a loop is stopped is chance
            outcomes.append([to_plain(outcome.value), outcome.error, line, outcome.printed, outcome.stopped])
        say(name=key.name, outcomes=outcomes, misfit=bool(wrong_arguments(function, key)))
    os._exit(0)  # without waiting for threads that it started


def _shell(folder: Path) -> InteractiveShell:
    """IPython in a scratch folder, with no keyboard, no screen, no `!commands` and no checker."""
    if sys.platform != "win32":
        import resource

        os.setsid()
        resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_WRITTEN, MOST_WRITTEN))
    (folder / "work").mkdir(exist_ok=True)
    os.chdir(folder / "work")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.argv, sys.modules["nnlib.exercises.course"] = [""], None  # type: ignore[assignment]
    os.environ["MPLBACKEND"] = "agg"
    random.seed(0)
    np.random.seed(0)
    builtins.input = _no_input
    vars(nnlib.exercises).update(
        check=MagicMock(), progress=MagicMock(), working=lambda function, *_: function
    )
    vars(nnlib.jupyter.homework).update(checker=MagicMock())
    shell = InteractiveShell.instance(
        config=Config(HistoryManager={"enabled": False}), ipython_dir=str(folder)
    )
    for name in "system", "getoutput", "enable_gui":
        setattr(shell, name, MagicMock())
    shell.ask_exit = sys.exit  # type: ignore[attr-defined]
    shell.user_ns["check"] = MagicMock()
    return shell


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("nobody is there to answer input() during marking")


def _statements(cell: str) -> Iterator[str]:
    """One at a time, so that a broken line does not take a good answer in the same cell with it."""
    try:
        lines = cell.split("\n")
        starts = {min(n.lineno for n in [s, *getattr(s, "decorator_list", ())]) for s in ast.parse(cell).body}
        edges = [*sorted(starts), len(lines) + 1]
        yield from ("\n".join(lines[a - 1 : b - 1]) for a, b in pairwise(edges))
    except SyntaxError, ValueError, RecursionError, MemoryError:
        yield from re.split(r"\n(?=\w)", cell)


def _needed(steps: list[tuple[int, str]], wanted: set[str]) -> list[tuple[int, str]]:
    """The statements that the answers rest on. A lesson's labs and training would only take time."""
    names = [_made_and_used(code) for _, code in steps]
    kept: set[int] = set()
    wanted = wanted | {"*"}
    while new := {i for i, (made, _) in enumerate(names) if made & wanted} - kept:
        kept |= new
        wanted = wanted.union(*(names[i][1] for i in new))
    return [steps[i] for i in sorted(kept)]


def _made_and_used(code: str) -> tuple[set[str], set[str]]:
    """The notebook's names that a statement gives values to, and those that it reads."""
    try:
        tables = [symtable.symtable(code, "cell", "exec")]
    except SyntaxError, ValueError:
        return {"*"}, set()  # it is run, so that its error is noted
    made = {name.get_name() for name in tables[0].get_symbols() if name.is_assigned() or name.is_imported()}
    for table in tables:  # the list grows as it is read
        tables.extend(table.get_children())
    used = {
        name.get_name()
        for t in tables
        for name in t.get_symbols()
        if name.is_global() and name.is_referenced()
    }
    return made | ({"*"} if "import *" in code else set()), used
