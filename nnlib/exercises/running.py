"""Run a learner's function so that its errors, prints, warnings and edits to its arguments stay inside."""

import dis
import linecache
import math
import threading
import traceback
import warnings
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Arguments, Function
from nnlib.jupyter.printing import listening

# A lab may draw on another thread while a cell runs, and both would swap the one set of warning filters.
_one_at_a_time = threading.RLock()


@dataclass
class Outcome:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    line: str = ""  # the learner's own line that raised
    line_uses_math: bool = False
    printed: str = ""
    overflowed: bool = False


def run(function: Function, arguments: Arguments) -> Outcome:
    """Call `function` on a copy of `arguments`. Only an interrupt gets out."""
    outcome, arguments = Outcome(), deepcopy(arguments)
    with (
        _one_at_a_time,
        listening() as printed,
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore", over="call", call=lambda *_: setattr(outcome, "overflowed", True)),
    ):
        try:
            outcome.value = function(*arguments)
        except (Exception, SystemExit) as error:
            outcome.error = error
            outcome.line, outcome.line_uses_math = _own_line(function, error)
    outcome.printed = printed.getvalue()[:400]
    with suppress(Exception):  # the next call may change a list that this one returned
        outcome.value = deepcopy(outcome.value)
    return outcome


def answer(solution: Function, arguments: Arguments) -> Any:
    """What the solution gives. An error here is the author's, so it is raised."""
    outcome = run(solution, arguments)
    if outcome.error is not None:
        raise outcome.error
    return outcome.value


def _own_line(function: Function, error: BaseException) -> tuple[str, bool]:
    """The last line of the learner's code that `error` came through, and whether it calls on `math`."""
    home = getattr(function, "__globals__", None)
    own = [(frame, n) for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_globals is home]
    if not own:
        return "", False
    frame, number = own[-1]
    scope = {**frame.f_globals, **frame.f_locals}
    steps = [s for s in dis.get_instructions(frame.f_code) if s.positions and s.positions.lineno == number]
    used = [scope.get(step.argval) for step in steps if isinstance(step.argval, str)]
    uses_math = any(thing is math or getattr(thing, "__module__", None) == "math" for thing in used)
    return linecache.getline(frame.f_code.co_filename, number).strip() or f"line {number}", uses_math


def is_blank(function: Function) -> bool:
    """Is the body only a docstring and `...` or `pass`? Read from bytecode, as source may be missing."""
    if not hasattr(function, "__code__"):
        return False

    def steps(of: Function) -> list[tuple[str, Any]]:
        return [(step.opname, step.argval) for step in dis.get_instructions(of) if step.opname != "NOP"]

    return steps(function) == steps(lambda: None)  # each version of Python spells that in its own way
