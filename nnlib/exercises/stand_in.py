"""`working`: the learner's function once it is right, and the solution until then."""

import inspect
from contextlib import suppress
from dataclasses import dataclass
from time import thread_time
from typing import Any

from nnlib.exercises.catalogue import named
from nnlib.exercises.checker import check, name_of, record
from nnlib.exercises.exercise import Arguments, Exercise, Function
from nnlib.exercises.running import answer, run
from nnlib.exercises.values import Mismatch, conform, finite, size
from nnlib.jupyter.remarks import remark

PATIENCE = 0.05  # seconds that one call may add before a lab stops following the hand


@dataclass(frozen=True)
class Working:
    function: Function
    exercise: Exercise
    right: bool

    @property
    def note(self) -> str:
        if self.right:
            return f"Running on your {self.exercise.name}."
        return f"Running on the course's {self.exercise.name} until yours passes its check."

    def __repr__(self) -> str:
        return self.note

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        remark(self.note)
        if keywords:  # the learner may have other names for the parameters
            bound = inspect.signature(self.exercise.solution).bind(*arguments, **keywords)
            bound.apply_defaults()
            arguments = bound.args
        start = thread_time()
        model = answer(self.exercise.solution, arguments)
        patience = PATIENCE + 2 * (thread_time() - start)
        return self._own_result(arguments, model, patience) if self.right else model

    def _own_result(self, arguments: Arguments, model: Any, patience: float) -> Any:
        """The learner's result in the form of `model`, or `model` itself where theirs would spoil the lab."""
        known, name = record(self.function, self.exercise), self.exercise.name
        if size(arguments) >= known.slow_from:
            remark(f"Your {name} is right but slow on large inputs, so the course's fills in for those.")
            return model
        start = thread_time()
        outcome = run(self.function, arguments)
        if thread_time() - start > patience:
            known.slow_calls += 1
            if known.slow_calls > 1:  # once may be Python collecting garbage
                known.slow_from = size(arguments)
        with suppress(Mismatch):
            if outcome.error is None and (
                finite(result := conform(outcome.value, model)) or not finite(model)
            ):
                return result
        remark(f"Your {name} gave no usable result for these values, so the course's fills in.")
        return model


def working(function: Function, exercise: Exercise | None = None) -> Working:
    """A function that a lab can rely on. It is checked once, so this is cheap enough for every frame."""
    exercise = exercise or named(name_of(function))
    status = record(function, exercise).status or check(function, exercise).status
    chosen = Working(function, exercise, status == "correct")
    remark(chosen.note)
    return chosen
