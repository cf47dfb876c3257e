"""Run a learner's function so that its errors, prints, warnings and edits to its arguments stay inside."""

import inspect
import linecache
import threading
import traceback
import warnings
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Arguments, Function, driven
from nnlib.exercises.showing import tidy
from nnlib.exercises.watchdog import Stopped, Watchdog, is_learners
from nnlib.jupyter.printing import listening

SECONDS = 2.0  # for one call
# A lab may draw on another thread while a cell runs, and both would swap the one set of warning filters.
one_at_a_time = threading.RLock()


@dataclass
class Outcome:
    """What one call did, as data."""

    value: Any = None
    error: str = ""  # such as "NameError: name 'w' is not defined"
    line: str = ""  # the learner's own line that raised, or was stopped
    printed: str = ""
    overflowed: bool = False
    stopped: bool = False  # it took too much time or memory
    called: set[str] = field(default_factory=set)  # the learner's functions that ran


def time_limit(solution_took: float) -> float:
    return SECONDS + 20 * solution_took


def run(
    function: Function, arguments: Arguments, seconds: float = SECONDS, shared: Arguments = ()
) -> Outcome:
    """Call `function` on a copy of `arguments`, but for those in `shared`. Only an interrupt gets out."""
    outcome, arguments, watchdog = Outcome(), _copy(arguments, shared), Watchdog(seconds)
    with (
        one_at_a_time,
        listening() as printed,
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore", over="call", call=lambda *_: setattr(outcome, "overflowed", True)),
    ):
        try:
            value = watchdog.call(function, arguments)
            outcome.value = None if watchdog.stopped else value
        except NotImplementedError:
            outcome.value = ...
        except Stopped as stop:
            outcome.line = _own_line(stop)
        except (Exception, SystemExit) as error:
            outcome.error, outcome.line = tidy(f"{type(error).__name__}: {error}"), _own_line(error)
            outcome.overflowed |= isinstance(error, OverflowError)
    outcome.printed, outcome.stopped, outcome.called = printed.getvalue(), watchdog.stopped, watchdog.called
    with suppress(Exception):  # the next call may change a list that this one returned
        outcome.value = deepcopy(outcome.value)
    return outcome


def run_each(
    function: Function, inputs: list[Arguments], driver: Function | None = None, seconds: float = SECONDS
) -> list[Outcome]:
    """An outcome for each input, up to the first call that has to be stopped."""
    outcomes = []
    for arguments in inputs:
        outcomes.append(run(driven(function, driver), arguments, seconds))
        if outcomes[-1].stopped:
            return outcomes
    silent = driver or all(outcome.value is None for outcome in outcomes)
    return [Outcome(...) for _ in inputs] if silent and _is_blank(function) else outcomes


def answer(solution: Function, arguments: Arguments, shared: Arguments = ()) -> Any:
    """What an author's function gives. An error here is the author's, so it is raised."""
    with np.errstate(all="ignore"):
        return solution(*_copy(arguments, shared))


def _copy(arguments: Arguments, shared: Arguments) -> Arguments:
    return deepcopy(arguments, {id(argument): argument for argument in shared})


def _own_line(error: BaseException) -> str:
    """The last line of the learner's code that `error` came through."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if is_learners(frame.f_code):
            return linecache.getline(frame.f_code.co_filename, number or 0).strip()
    return ""


def _is_blank(function: Function) -> bool:
    """Does it do nothing, like a body of `...`? Then it has no variables, and any arguments will do."""
    code = getattr(function, "__code__", None)
    if (
        code is None
        or code.co_names
        or code.co_freevars
        or code.co_nlocals > len(inspect.signature(function).parameters)
    ):
        return False
    outcome = run(function, (object(),) * code.co_argcount)
    return outcome.value is None and not outcome.error and not outcome.stopped
