"""`check`: try a learner's function, and say what a good tutor would."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf

from nnlib.exercises.catalogue import named
from nnlib.exercises.common_mistakes import common_mistake
from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.own_mistakes import own_mistake
from nnlib.exercises.running import is_blank, run
from nnlib.exercises.showing import plain_source, show, show_arguments, tidy
from nnlib.exercises.trials import Trial, try_out
from nnlib.exercises.values import finite, leaves
from nnlib.exercises.verdict import Status, Verdict


@dataclass
class Record:
    """What is known of one function, so that a lab need not find it out on every frame."""

    status: Status | None = None
    slow_calls: int = 0
    slow_from: float = inf  # the size of arguments at which it would hold a lab up


@lru_cache(maxsize=128)
def record(function: Function, exercise: Exercise) -> Record:
    return Record()


def name_of(function: Function) -> str:
    return getattr(function, "__name__", type(function).__name__)


def check(function: Function, exercise: Exercise | None = None) -> Verdict:
    """Judge `function` against `exercise`, or against the course's exercise of the same name."""
    if not callable(function):
        return Verdict("wrong", "Give `check` the function itself: its name, with no brackets after it.")
    try:
        exercise = exercise or named(name_of(function))
    except LookupError as error:
        return Verdict("wrong", str(error))
    known = record(function, exercise)
    known.status = "wrong"  # stays so if an endless loop is interrupted, or a lab would run into it again
    status, reason, example = _assess(function, exercise)
    known.status = status
    hints = () if status == "correct" else exercise.hints
    return Verdict(status, reason, example, hints, plain_source(exercise.solution))


def _assess(function: Function, exercise: Exercise) -> tuple[Status, str, str]:
    trials = [] if is_blank(function) else try_out(function, exercise)
    failures = [trial for trial in trials if not trial.right]
    if all(map(_unwritten, trials)):
        return (
            "not attempted",
            f"Fill in `{exercise.name}`: leave no `...`, and return your answer. Then run this cell again.",
            "",
        )
    if not failures:
        return "correct", *_praise(function, exercise)
    if own := own_mistake(trials, exercise):
        cause, shown = own
        return "wrong", cause, _example(shown, exercise)
    shown = failures[0]
    fallback = "It stops with an error." if shown.outcome.error else "The result is not the expected one."
    return "wrong", common_mistake(function, exercise, shown, trials) or fallback, _example(shown, exercise)


def _unwritten(trial: Trial) -> bool:
    has_dots = any(leaf is ... for leaf in leaves(trial.outcome.value))
    return has_dots or isinstance(trial.outcome.error, NotImplementedError)


def _praise(function: Function, exercise: Exercise) -> tuple[str, str]:
    praise = f"Your `{exercise.name}` passes every test."
    for arguments in exercise.extremes:
        outcome = run(function, arguments)
        if outcome.overflowed or isinstance(outcome.error, ArithmeticError) or not finite(outcome.value):
            gave = show(outcome.value) if outcome.error is None else _error(outcome.error)
            remark = "One remark: on extreme inputs it meets overflow, a number beyond what a float can hold."
            return f"{praise} {remark}", _table(
                {"For": show_arguments(exercise.solution, arguments), "You gave": [gave]}
            )
    return praise, ""


def _example(trial: Trial, exercise: Exercise) -> str:
    outcome = trial.outcome
    rows = {"For": show_arguments(exercise.solution, trial.arguments)}
    rows["You printed"] = tidy(outcome.printed).splitlines()[:5]
    digits = 4 if show(outcome.value) != show(trial.expected) else 10
    if outcome.error is None:
        rows["You gave"] = _lines(outcome.value, digits)
    else:
        rows["Your line"] = outcome.line.splitlines()
        rows["Raised"] = _error(outcome.error).splitlines()
    if trial.complaint:
        rows["But"] = trial.complaint.splitlines()
    elif trial.arguments and exercise.rule is None:  # with no arguments, the expected value is the solution
        rows["Expected"] = _lines(trial.expected, digits)
    return _table(rows)


def _lines(value: object, digits: int) -> list[str]:
    """Several results get a line each, if one line would be too long."""
    whole = show(value, digits)
    if len(whole) <= 80 or not isinstance(value, tuple):
        return [whole]
    return [f"part {i}: {show(part, digits)}" for i, part in enumerate(value[:6], start=1)]


def _error(error: BaseException) -> str:
    return tidy(f"{type(error).__name__}: {error}")


def _table(rows: dict[str, list[str]]) -> str:
    width = max(len(label) for label, lines in rows.items() if lines)
    return "\n".join(
        f"{'' if i else label:<{width}}  {line}"
        for label, lines in rows.items()
        for i, line in enumerate(lines)
    )
