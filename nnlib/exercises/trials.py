"""Try a function on every input of an exercise, and judge each result."""

from dataclasses import dataclass
from typing import Any

from nnlib.exercises.exercise import Arguments, Exercise, Function
from nnlib.exercises.running import Outcome, answer, run
from nnlib.exercises.values import Mismatch, conform, finite, same, size


@dataclass(frozen=True, eq=False)
class Trial:
    arguments: Arguments
    expected: Any
    outcome: Outcome
    right: bool
    complaint: str | None = None  # from the exercise's rule


def try_out(function: Function, exercise: Exercise) -> list[Trial]:
    """A trial for each input, the smallest first."""
    inputs = sorted(exercise.inputs, key=size)
    expected = [answer(exercise.solution, arguments) for arguments in inputs]
    return [judge(function, exercise, *case) for case in zip(inputs, expected, strict=True)]


def judge(function: Function, exercise: Exercise, arguments: Arguments, expected: Any) -> Trial:
    outcome = run(function, arguments)
    right, complaint = False, None
    if outcome.error is None and exercise.rule is None:
        right = same(outcome.value, expected, exercise.tolerance)
    elif outcome.error is None and exercise.rule is not None and _fits(outcome.value, expected):
        complaint = answer(exercise.rule, (conform(outcome.value, expected), *arguments))
        right = not complaint
    return Trial(arguments, expected, outcome, right, complaint)


def _fits(value: Any, expected: Any) -> bool:
    """A rule sees only finite numbers in the solution's form, so it needs no guards of its own."""
    try:
        return finite(conform(value, expected))
    except Mismatch:
        return False
