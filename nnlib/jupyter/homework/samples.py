"""A hand-out's `check`. It has the results on the sample inputs, and neither the solution nor the rule."""

import base64
import json
import math
import zlib
from dataclasses import replace
from typing import Any

import numpy as np

from nnlib.exercises.answer_key import AnswerKey
from nnlib.exercises.checker import try_extremes, wrong_arguments
from nnlib.exercises.exercise import Function
from nnlib.exercises.following import name_of
from nnlib.exercises.judging import judge
from nnlib.exercises.running import Outcome, run_each
from nnlib.exercises.values import usable
from nnlib.exercises.verdict import Verdict
from nnlib.jupyter.homework.plain import from_plain

FORMAT = 1
MODULES = {"np": np, "numpy": np, "math": math}  # all that a function among the inputs may use


def checker(packed: str) -> Function:
    try:
        stored = json.loads(zlib.decompress(base64.b64decode(packed)))
    except ValueError, zlib.error:
        raise ValueError("This cell has been changed. Copy it again from a fresh hand-out.") from None
    if stored["format"] != FORMAT:
        raise ValueError(f"This hand-out has format {stored['format']}. Upgrade the course to use it.")
    exercises = from_plain(stored["exercises"], _as_input)

    def check(function: Function) -> Verdict:
        """Try your answer on the sample inputs."""
        if not callable(function) or name_of(function) not in exercises:
            return Verdict("wrong", f"Give `check` one of these functions, by name: {', '.join(exercises)}.")
        exercise = exercises[name_of(function)]
        verdict = Verdict("undecided", "This answer can only be judged when it is marked.")
        if exercise["key"]:
            verdict = _judged(function, exercise["key"], exercise["ruled"])
        return replace(verdict, hints=() if verdict else exercise["hints"])

    return check


def _as_input(kind: str, text: Any) -> Any:
    if kind == "generator":
        rng = np.random.default_rng()
        rng.bit_generator.state = text
        return rng
    if kind == "function":
        exec(text, names := dict[str, Any](MODULES))
        return [*names.values()][-1]
    return text


def _judged(function: Function, fields: dict[str, Any], ruled: bool) -> Verdict:
    mistakes = [(words, [Outcome(*done) for done in each]) for words, each in fields["mistakes"]]
    key = replace(AnswerKey(**fields, rule=None), mistakes=mistakes)
    outcomes = run_each(function, key.inputs, key.driver, key.seconds)
    verdict = judge(outcomes, key, wrong_arguments(function, key))
    if verdict:
        passed = Verdict("correct", f"Your `{key.name}` passes the samples. Marking uses other inputs too.")
        return try_extremes(function, key, passed)
    in_form = all(usable(a.value, b) is not None for a, b in zip(outcomes, key.expected, strict=False))
    if ruled and in_form and verdict.cause not in dict(mistakes):
        return Verdict("undecided", "Several answers are right here. Yours has the right form.")
    return verdict
