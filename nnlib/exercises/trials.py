"""Mark each outcome, part by part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nnlib.exercises.answer_key import AnswerKey
from nnlib.exercises.exercise import Arguments
from nnlib.exercises.running import Outcome, answer
from nnlib.exercises.values import has_parts_of, same, usable

WHOLE = ""  # the name of the one part of a result that is judged as a whole


@dataclass(frozen=True, eq=False)
class Trial:
    """One part of what one call gave."""

    number: int  # of the input
    arguments: Arguments
    outcome: Outcome
    gave: Any
    expected: Any
    right: bool
    complaint: str | None = None  # from the exercise's rule


Trials = dict[str, list[Trial]]  # by part, a trial for each input


def mark(outcomes: list[Outcome], key: AnswerKey, in_parts: bool = True) -> Trials:
    parts = key.parts if in_parts and key.parts else [WHOLE]
    return {part: [_trial(*each, part, key) for each in enumerate(outcomes)] for part in parts}


def _trial(number: int, outcome: Outcome, part: str, key: AnswerKey) -> Trial:
    arguments, expected = key.inputs[number], key.expected[number]
    gave, rule = outcome.value, key.rule.get(part) if isinstance(key.rule, Mapping) else key.rule
    if outcome.error or (part != WHOLE and not has_parts_of(gave, expected)):
        return Trial(number, arguments, outcome, gave, expected, right=False)
    if part != WHOLE:
        gave, expected = gave[key.parts[part]], expected[key.parts[part]]
    # A rule sees only finite numbers in the solution's form, so it needs no guards of its own.
    if rule and (result := usable(gave, expected)) is not None:
        complaint = answer(rule, (result, *arguments))
        return Trial(number, arguments, outcome, gave, expected, not complaint, complaint)
    return Trial(number, arguments, outcome, gave, expected, same(gave, expected, key.tolerance))


def failures(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.right]
