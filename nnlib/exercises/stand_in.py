"""`working`: the learner's function once it is right, and the solution until then."""

import inspect
from dataclasses import dataclass
from time import process_time
from typing import Any

import numpy as np

from nnlib.exercises.catalogue import named
from nnlib.exercises.checker import Record, record
from nnlib.exercises.exercise import Arguments, Exercise, Function
from nnlib.exercises.following import Fingerprint, name_of, newest
from nnlib.exercises.running import answer, run, time_limit
from nnlib.exercises.values import size, usable
from nnlib.jupyter.remarks import remark

PATIENCE = 0.05  # seconds that one call may add before a drag feels slow

YOURS = "Running on your {}."
NOT_YET = "Running on the course's {} until yours passes its check."
STOPPED = "Running on the course's {}. Yours did not finish on a lab's values. Does a loop never end?"
SLOW = "Running on your {}, except on large inputs. It is slow on those, so the course's fills in."
UNUSABLE = "Running on your {}. On some values it gave no usable result, so the course's fills in for those."


@dataclass(frozen=True)
class Working:
    """Each call uses the newest definition of `function`, however long ago this was made."""

    function: Function
    exercise: Exercise

    @property
    def right(self) -> bool:
        return record(newest(self.function), self.exercise).verdict.status == "correct"

    @property
    def note(self) -> str:
        return self._note(record(newest(self.function), self.exercise))

    def __repr__(self) -> str:
        return self.note

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if keywords:  # the learner may have other names for the parameters
            bound = inspect.signature(self.exercise.solution).bind(*arguments, **keywords)
            bound.apply_defaults()
            arguments = bound.args
        function = newest(self.function)
        known = record(function, self.exercise)
        own = known.verdict.status == "correct" and size(arguments) < known.slow_from
        if self.exercise.driver:  # its work may be to change its arguments, so it gets the real ones
            result = (function if own else self.exercise.solution)(*arguments)
        elif own:
            result = self._own_result(function, known, arguments)
        else:
            result = answer(self.exercise.solution, arguments, _generators(arguments))
        remark(self._note(known), topic=self.exercise.name)
        return result

    def _note(self, known: Record) -> str:
        usual = YOURS if known.verdict.status == "correct" else NOT_YET
        return known.trouble or usual.format(self.exercise.name)

    def _own_result(self, function: Function, known: Record, given: Arguments) -> Any:
        """The learner's result in the solution's form, or the solution's where theirs would spoil the lab."""
        name, start = self.exercise.name, process_time()
        model = answer(self.exercise.solution, given)
        took = process_time() - start
        outcome = run(function, given, time_limit(took), _generators(given))
        known.slow_calls += process_time() - start > PATIENCE + 3 * took
        known.fingerprint = Fingerprint(function)  # what it changes by running is not a change
        result = usable(outcome.value, model)
        if outcome.stopped:
            known.slow_from, known.trouble = 0, STOPPED.format(name)
        elif known.slow_calls > 1:  # once may be Python collecting garbage
            known.slow_calls, known.slow_from, known.trouble = 0, size(given), SLOW.format(name)
        elif result is None:
            known.trouble = f"{UNUSABLE.format(name)} {outcome.error}".strip()
        return model if result is None else result


def _generators(arguments: Arguments) -> Arguments:
    """These are not copied, or every call would draw the same random numbers."""
    return tuple(argument for argument in arguments if isinstance(argument, np.random.Generator))


def working(function: Function, exercise: Exercise | None = None) -> Working:
    """A function that a lab can rely on. Its check is remembered, so this is cheap enough for every frame."""
    chosen = Working(function, exercise or named(name_of(function)))
    remark(chosen.note, topic=chosen.exercise.name)
    return chosen
