"""All that judging needs of an exercise, worked out once. It holds results, and not the solution."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from time import process_time
from typing import Any

from nnlib.exercises.exercise import Arguments, Exercise, Function, Rule, driven
from nnlib.exercises.running import Outcome, answer, run, time_limit
from nnlib.exercises.values import size


@dataclass(frozen=True)
class AnswerKey:
    name: str
    parameters: list[str]  # of the function
    input_names: list[str]  # the same, unless there is a driver
    inputs: list[Arguments]  # the smallest first
    expected: list[Any]
    extremes: list[Arguments]
    mistakes: list[tuple[str, list[Outcome]]]  # a sentence, and what that mistake does on each input
    parts: dict[str, Any]  # {name: its place in the result}, if the result is judged part by part
    tolerance: float
    rule: Rule | Mapping[str, Rule] | None
    driver: Function | None
    seconds: float  # after which a call is stopped


@lru_cache(maxsize=128)
def answer_key(exercise: Exercise) -> AnswerKey:
    inputs, solution = sorted(exercise.inputs, key=size), driven(exercise.solution, exercise.driver)
    start = process_time()
    expected = [answer(solution, arguments) for arguments in inputs]
    seconds = time_limit(process_time() - start)
    mistakes = [
        (sentence, [run(driven(wrong, exercise.driver), arguments, seconds) for arguments in inputs])
        for sentence, wrong in exercise.wrong_functions()
    ]
    parts = _parts(expected[0], exercise)
    in_parts = not callable(exercise.rule) and all(_parts(result, exercise) == parts for result in expected)
    return AnswerKey(
        name=exercise.name,
        parameters=list(inspect.signature(exercise.solution).parameters),
        input_names=list(inspect.signature(solution).parameters),
        inputs=inputs,
        expected=expected,
        extremes=list(exercise.extremes),
        mistakes=mistakes,
        parts=parts if in_parts else {},
        tolerance=exercise.tolerance,
        rule=exercise.rule,
        driver=exercise.driver,
        seconds=seconds,
    )


def _parts(result: Any, exercise: Exercise) -> dict[str, Any]:
    if isinstance(result, tuple):
        names = exercise.parts or [f"result[{place}]" for place in range(len(result))]
        return dict(zip(names, range(len(result)), strict=True))
    return {str(key): key for key in result} if isinstance(result, Mapping) else {}
