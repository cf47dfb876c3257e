"""`check`: run a learner's function, have the outcomes judged, and remember the verdict."""

import inspect
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from nnlib.exercises.answer_key import AnswerKey, answer_key
from nnlib.exercises.catalogue import named
from nnlib.exercises.common_mistakes import Cause, cause
from nnlib.exercises.exercise import Exercise, Function, driven
from nnlib.exercises.following import Fingerprint, cell_of, name_of
from nnlib.exercises.judging import judge, outcome_rows
from nnlib.exercises.near_misses import near_miss
from nnlib.exercises.running import Outcome, one_at_a_time, run, run_each
from nnlib.exercises.showing import plain_source, show, table
from nnlib.exercises.values import finite
from nnlib.exercises.verdict import Verdict
from nnlib.jupyter.namespaces import notebook_of


@dataclass
class Record:
    """What is known of a function for as long as its fingerprint stays the same."""

    fingerprint: Fingerprint
    verdict: Verdict
    slow_calls: int = 0
    slow_from: float = inf  # the size of arguments from which it would hold a lab up
    trouble: str = ""  # what a lab should say of it


_records: dict[tuple[str, Exercise], Record] = {}


def check(function: Function, exercise: Exercise | None = None) -> Verdict:
    """Judge `function` against `exercise`, or against the course's exercise of the same name."""
    if not callable(function):
        return Verdict("wrong", "Give `check` the function itself: its name, with no brackets after it.")
    try:
        exercise = exercise or named(name_of(function))
    except LookupError as error:
        return Verdict("wrong", str(error))
    verdict = record(function, exercise, afresh=True).verdict
    hints = () if verdict.status == "correct" else exercise.hints
    solution = plain_source(exercise.solution)
    return replace(verdict, hints=hints, solution=solution, exercise=exercise.name, source=cell_of(function))


def record(function: Function, exercise: Exercise, afresh: bool = False) -> Record:
    """The function is tried if it has changed, or if asked. The same endless loop is never run twice."""
    with one_at_a_time:
        place, fingerprint = (name_of(function), exercise), Fingerprint(function)
        known = _records.get(place)
        if known and known.fingerprint == fingerprint and (not afresh or known.verdict.cause == "endless"):
            return known
        key = answer_key(exercise)
        known = _records[place] = Record(fingerprint, Verdict("wrong", "The check was interrupted."))
        try:
            outcomes = run_each(function, key.inputs, key.driver, key.seconds)
            verdict = judge(outcomes, key)
            if verdict.status == "wrong" and (
                suspect := wrong_arguments(function, key)
                or _wrong_helper(function, exercise, outcomes)
                or _unrepeatable(function, key, outcomes)
                or (None if verdict.cause else near_miss(exercise, key, outcomes))
            ):
                verdict = judge(outcomes, key, suspect)
            known.verdict = try_extremes(function, key, verdict)
        finally:
            known.fingerprint = Fingerprint(function)  # what it changes by running is not a change
        return known


def wrong_arguments(function: Function, key: AnswerKey) -> Cause | None:
    """Can `function` not be called as the exercise calls it?"""
    given = key.parameters if key.driver else max(key.inputs, key=len)
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(function).bind(*given)
    except TypeError:
        return cause("arguments", key.name, ", ".join(key.parameters))
    return None


def _wrong_helper(function: Function, exercise: Exercise, outcomes: list[Outcome]) -> Cause | None:
    """Another exercise of the same lesson that the function calls, and that is not right."""
    for name in sorted({name for outcome in outcomes for name in outcome.called} - {exercise.name}):
        with suppress(LookupError):
            helper, other = notebook_of(function)[name], named(name)
            same_lesson = other.solution.__module__ == exercise.solution.__module__
            if same_lesson and record(helper, other).verdict.status != "correct":
                return cause("helper", name)
    return None


def _unrepeatable(function: Function, key: AnswerKey, outcomes: list[Outcome]) -> Cause | None:
    """Do the same inputs give other results a second time? Where a rule judges them, they may."""
    if key.rule or outcomes[-1].stopped:
        return None
    pairs = zip(outcomes, run_each(function, key.inputs, key.driver, key.seconds), strict=False)
    shown = [(show(a.value), show(b.value)) for a, b in pairs]
    return cause("unrepeatable") if any(a != b for a, b in shown) else None


def try_extremes(function: Function, key: AnswerKey, verdict: Verdict) -> Verdict:
    for arguments in key.extremes if verdict.status == "correct" else ():
        outcome = run(driven(function, key.driver), arguments)
        if outcome.stopped:
            remark = "On extreme inputs it did not finish, so it was stopped."
        elif outcome.overflowed or not finite(outcome.value):
            remark = "One remark: on extreme inputs it meets overflow, a number beyond what a float can hold."
        elif outcome.error:
            remark = "One remark: on extreme inputs it stops with an error."
        else:
            continue
        rows = outcome_rows(key.input_names, arguments, outcome, show(outcome.value))
        return Verdict("correct", f"{verdict.reason} {remark}", table(rows))
    return verdict
